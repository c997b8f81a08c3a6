#include "views/frame/passing_words.h"

#include "engine/analysis/registers/range_index.h"
#include "engine/replay/ledger.h"

namespace cglens::views {

std::string placeOf(const trace::Passage &passage, const analysis::FrameState &frame,
                    const replay::Cursor &cursor) {
  if (passage.reg != 0)
    return cursor.names().physicalRegister(passage.reg);
  if (passage.offset)
    return fmt::format("stack{:+}", *passage.offset);
  const analysis::SlotState *slot = frame.find(passage.object.value_or(0));
  return slot != nullptr && slot->object.offset ? analysis::spellOffset(*slot->object.offset)
                                                : "stack";
}

// The copy or the store names a virtual register in its first version, when that has one value.
std::string cargoOf(const trace::Passage &passage, const replay::Timeline &timeline) {
  if (!passage.by)
    return passage.value;
  const trace::Instruction &made =
      *timeline.derived<replay::Ledger>()[passage.by].versions.front().instruction;
  std::vector<std::string> names;
  for (const trace::Operand &operand : made.operands)
    if (operand.kind == trace::OperandKind::VirtualRegister && operand.subRegister == 0)
      if (const trace::VariableId id = timeline.derived<analysis::RangeIndex>().firstVariableOf(
              trace::VirtualRegister(operand.value)))
        names.push_back(timeline.function().variables[id.index()].name);
  return names.size() == 1 && (passage.value.empty() || passage.value.starts_with('%'))
             ? names.front()
             : passage.value;
}

std::string titleOf(const trace::Passing &passing) {
  return !passing.call            ? "This function"
         : passing.callee.empty() ? "A call"
                                  : "Call to " + passing.callee;
}

} // namespace cglens::views
