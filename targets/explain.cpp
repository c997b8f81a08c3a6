#include "targets/explain.h"

#include "engine/analysis/narration/code_words.h"
#include "targets/target.h"

namespace cglens::targets {
namespace {

bool fits(const NamedRewrite &named, const replay::Cursor &cursor) {
  const auto isErased = [&](const std::string &opcode) { return opcode.starts_with(named.erases); };
  return named.pass == cursor.pass().name &&
         (named.erases.empty() ||
          std::ranges::any_of(analysis::changedOpcodes(cursor, replay::Change::Removed), isErased));
}

} // namespace

analysis::Narration explain(const replay::Cursor &cursor) {
  analysis::Narration told = analysis::narrate(cursor);
  const Target &target = targetOf(cursor.timeline().trace().run().triple);
  if (cursor.step().as<trace::event::Rewrite>() != nullptr)
    for (const NamedRewrite &named : target.rewrites)
      if (fits(named, cursor)) {
        told.title = named.name;
        told.background = named.background;
        break;
      }
  if (target.elaborate != nullptr)
    target.elaborate(cursor, told);
  return told;
}

} // namespace cglens::targets
