#include "engine/analysis/scheduling/narrate_waits.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/wording.h"

namespace cglens::analysis {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;

std::string spell(const std::vector<event::WaitCount> &counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto &[counter, count] : counts)
    parts.push_back(format("{}({})", counter, count));
  return parts.empty() ? "no counter" : listed(parts);
}

template <> Narration narrate(const Cursor &cursor, const event::WaitInsert &wait) {
  return {"Wait for " + spell(wait.counts),
          format("Inserts {}, which waits for {}.", cursor.names().text(wait.instruction),
                 spell(wait.counts))};
}

} // namespace cglens::analysis
