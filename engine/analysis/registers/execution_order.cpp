#include "engine/analysis/registers/execution_order.h"

#include <algorithm>

namespace cglens::analysis {

using trace::Instruction;
using trace::Operand;

std::vector<Act> actsOf(const replay::State &state, trace::BlockId block) {
  const std::vector<trace::InstructionId> &code = state[block].code;
  std::vector<Act> acts;
  acts.reserve(code.size());
  std::optional<Act> delayed;
  for (auto id = code.begin(); id != code.end(); ++id) {
    const bool goesOn = id + 1 != code.end() && state.is(id[1], Instruction::InsideBundle);
    if (state.is(*id, Instruction::Debug) && !delayed)
      continue;
    const Instruction &instruction = state[*id];
    std::span<const Operand> now = instruction.operands;
    if (goesOn && !instruction.is(Instruction::InsideBundle) &&
        (instruction.is(Instruction::Call) || instruction.is(Instruction::Return))) {
      const auto later = std::ranges::find_if(now, [](const Operand &operand) {
        return operand.is(Operand::Implicit) || operand.kind == trace::OperandKind::RegisterMask;
      });
      delayed = {&instruction, {later, now.end()}};
      now = {now.begin(), later};
    }
    if (!instruction.is(Instruction::Debug))
      acts.push_back({&instruction, now});
    if (!goesOn && delayed) {
      acts.push_back(*delayed);
      delayed.reset();
    }
  }
  return acts;
}

} // namespace cglens::analysis
