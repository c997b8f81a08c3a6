// Words for the steps that are about variables.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/wording.h"

namespace cglens::analysis {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;

template <> Narration narrate(const Cursor &, const event::DebugHistory &history) {
  return {"Variable history",
          format("LLVM works out where {} can be found in the final code, for the debug info.",
                 counted(history.variables.size(), "variable"))};
}

} // namespace cglens::analysis
