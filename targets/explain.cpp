#include "targets/explain.h"

#include "engine/analysis/code_words.h"
#include "targets/target.h"

namespace cglens::targets {
namespace {

bool fits(const Lore &lore, const replay::Cursor &cursor) {
  const auto isErased = [&](const std::string &opcode) { return opcode.starts_with(lore.erases); };
  return lore.pass == cursor.pass().name &&
         (lore.erases.empty() ||
          std::ranges::any_of(analysis::changedOpcodes(cursor, replay::Change::Removed), isErased));
}

} // namespace

analysis::Narration explain(const replay::Cursor &cursor) {
  analysis::Narration told = analysis::narrate(cursor);
  const Target &target = targetOf(cursor.timeline().trace().run().triple);
  if (cursor.step().as<trace::event::Rewrite>() != nullptr)
    for (const Lore &lore : target.rewrites)
      if (fits(lore, cursor)) {
        told.title = lore.name;
        told.background = lore.background;
        break;
      }
  if (target.elaborate != nullptr)
    target.elaborate(cursor, told);
  return told;
}

} // namespace cglens::targets
