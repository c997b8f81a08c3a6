#include "engine/analysis/flow/shapes.h"

namespace cglens::analysis::flow {

using trace::Instruction;
using trace::Operand;
using trace::OperandKind;

namespace {

bool isRegister(const Operand &operand) {
  return operand.kind == OperandKind::VirtualRegister ||
         operand.kind == OperandKind::PhysicalRegister;
}

/// Implicit operands come and go at the end, as notes for liveness.
std::span<const Operand> explicitOperands(const Instruction &instruction) {
  std::span<const Operand> operands = instruction.operands;
  while (!operands.empty() && (operands.back().is(Operand::Implicit) ||
                               operands.back().kind == OperandKind::RegisterMask))
    operands = operands.first(operands.size() - 1);
  return operands;
}

} // namespace

Likeness likenessOf(const Instruction &one, const Instruction &other, const Locations &locations) {
  if (&one == &other)
    return Likeness::Same;
  const std::span<const Operand> these = explicitOperands(one);
  const std::span<const Operand> those = explicitOperands(other);
  if (these.size() != those.size())
    return Likeness::Unlike;
  bool otherConstants = false;
  for (std::size_t index = 0; index < these.size(); ++index) {
    const Operand &a = these[index];
    const Operand &b = those[index];
    if (isRegister(a) ? !isRegister(b) || namesRegister(a) != namesRegister(b) ||
                            (namesRegister(a) && a.is(Operand::Def) != b.is(Operand::Def))
                      : a.kind != b.kind)
      return Likeness::Unlike;
    if (isRegister(a) || a.kind == OperandKind::Block || a.kind == OperandKind::RegisterMask ||
        (a.kind == OperandKind::FrameIndex && locations.ofSlot(a.value).count > 0 &&
         locations.ofSlot(b.value).count > 0))
      continue;
    otherConstants |= std::tie(a.value, a.subRegister, a.text, a.targetFlags) !=
                      std::tie(b.value, b.subRegister, b.text, b.targetFlags);
  }
  return one.opcode != other.opcode ? Likeness::OtherOpcode
         : otherConstants           ? Likeness::OtherConstants
                                    : Likeness::Same;
}

bool areTwins(const Instruction &one, const Instruction &other, const Locations &locations) {
  return likenessOf(one, other, locations) == Likeness::Same &&
         std::ranges::equal(explicitOperands(one), explicitOperands(other),
                            [](const Operand &a, const Operand &b) {
                              return a.kind == OperandKind::Block ||
                                     std::tie(a.kind, a.value) == std::tie(b.kind, b.value);
                            });
}

bool loadsMutable(const Instruction &instruction) {
  const std::vector<trace::Access> &accesses = instruction.behaviour.accesses;
  return instruction.is(Instruction::MayLoad) &&
         (accesses.empty() || std::ranges::any_of(accesses, [](const trace::Access &one) {
            return !one.is(trace::Access::Invariant) || one.is(trace::Access::Volatile);
          }));
}

bool isPure(const Instruction &instruction) {
  return !instruction.is(Instruction::MayStore) && !instruction.is(Instruction::Call) &&
         !instruction.behaviour.is(trace::Behaviour::SideEffects) && !loadsMutable(instruction);
}

bool hasFrameIndex(const Instruction &instruction) {
  return std::ranges::count(instruction.operands, OperandKind::FrameIndex, &Operand::kind) > 0;
}

} // namespace cglens::analysis::flow
