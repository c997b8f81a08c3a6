#include "engine/analysis/variables/linear_code.h"

namespace cglens::analysis {

using trace::Instruction;
using trace::Operand;

LinearCode::LinearCode(const replay::Timeline &timeline, const replay::State &state)
    : timeline_(timeline), outline_(timeline.derived<DebugOutline>()), state_(state),
      positions_(state.instructions.size(), Nowhere), blockIndices_(state.blocks.size()) {
  std::uint32_t emitted = 0;
  for (const trace::BlockId block : state.layout(state.level)) {
    const auto index = static_cast<std::uint32_t>(blocks_.size());
    const Position begin = size();
    for (const trace::InstructionId id : state[block].code) {
      const Instruction &instruction = state[id];
      if (!instruction.is(Instruction::InsideBundle) || size() == begin) {
        if (instruction.debugValue)
          values_.push_back(size());
        emitted += instruction.is(Instruction::Meta) ? 0 : 1;
        items_.push_back({&instruction, index, emitted});
      }
      items_.back().calls |= instruction.is(Instruction::Call);
      positions_[id.index()] = size() - 1;
    }
    blocks_.push_back({block, begin, size()});
    blockIndices_[block.index()] = index;
  }
  for (Block &block : blocks_)
    for (const trace::Successor &successor : state[block.id].header->successors)
      if (const auto index = find(successor.block))
        block.successors.push_back(*index);
}

std::optional<std::uint32_t> LinearCode::find(trace::BlockId block) const {
  return block.index() < blockIndices_.size() ? blockIndices_[block.index()] : std::nullopt;
}

const Operand *LinearCode::clobberOf(Position at, Value reg) const {
  const Instruction &instruction = (*this)[at];
  const trace::Subtarget *subtarget = timeline_.subtarget(state_);
  if (instruction.is(Instruction::Meta) || subtarget == nullptr)
    return nullptr;
  const Value stackPointer{Value::Kind::Physical, subtarget->stackPointer};
  const Value frame{Value::Kind::Physical, state_.facts.frameRegister};
  const bool framing =
      instruction.is(Instruction::FrameSetup) || instruction.is(Instruction::FrameDestroy);
  for (const Operand &operand : instruction.operands) {
    if (!overwrites(operand, reg, timeline_.function(), subtarget))
      continue;
    const auto written = registerOf(operand);
    if (written ? !(items_[at].calls && written == stackPointer) && !(framing && written == frame)
                : reg != stackPointer)
      return &operand;
  }
  return nullptr;
}

Position LinearCode::firstClobber(Stretch stretch, Value reg) const {
  for (Position at = stretch.begin; at < stretch.end; ++at)
    if (clobberOf(at, reg) != nullptr)
      return at;
  return Nowhere;
}

std::optional<Value> registerOf(const Operand &operand) {
  const auto number = static_cast<std::uint32_t>(operand.value);
  if (operand.kind == trace::OperandKind::VirtualRegister)
    return Value{Value::Kind::Virtual, number};
  if (operand.kind == trace::OperandKind::PhysicalRegister && number != 0)
    return Value{Value::Kind::Physical, number};
  return std::nullopt;
}

std::optional<Value> resultOf(const Instruction &instruction) {
  return !instruction.operands.empty() && instruction.operands[0].is(trace::Operand::Def)
             ? registerOf(instruction.operands[0])
             : std::nullopt;
}

bool overwrites(const Operand &operand, Value reg, const trace::FunctionTrace &function,
                const trace::Subtarget *subtarget) {
  if (const auto mask = static_cast<std::size_t>(operand.value);
      operand.kind == trace::OperandKind::RegisterMask)
    return reg.kind == Value::Kind::Physical && mask < function.masks.size() &&
           function.masks[mask].clobbers(reg.number);
  const auto written = operand.is(Operand::Def) ? registerOf(operand) : std::nullopt;
  return written && overlap(*written, reg, subtarget);
}

} // namespace cglens::analysis
