#include "engine/analysis/registers/live_range.h"

namespace cglens::analysis {

std::optional<Value> valueOf(const trace::Operand &operand) {
  const auto number = static_cast<std::uint32_t>(operand.value);
  switch (operand.kind) {
  case trace::OperandKind::VirtualRegister:
    return Value{Value::Kind::Virtual, number};
  case trace::OperandKind::PhysicalRegister:
    return number != 0 ? std::optional(Value{Value::Kind::Physical, number}) : std::nullopt;
  case trace::OperandKind::Argument:
    return Value{Value::Kind::Argument, number};
  case trace::OperandKind::Instruction:
    return Value{Value::Kind::Instruction, number};
  default:
    return std::nullopt;
  }
}

std::string nameOf(Value value, const replay::State &state, const replay::Names &names) {
  if (value.kind == Value::Kind::Physical)
    return names.physicalRegister(value.number);
  if (value.kind == Value::Kind::Instruction && value.number < state.instructions.size()) {
    const std::string text = names.text(trace::InstructionId(value.number));
    return text.substr(0, text.find(" = "));
  }
  if (value.kind == Value::Kind::Argument)
    for (const replay::InstructionState &user : state.instructions)
      for (const trace::Operand &operand : user.version->operands)
        if (valueOf(operand) == value)
          return operand.text;
  return "%" + std::to_string(value.number);
}

bool overlap(Value one, Value other, const trace::Subtarget *subtarget) {
  if (subtarget == nullptr || one.kind != Value::Kind::Physical || other.kind != one.kind ||
      std::max(one.number, other.number) >= subtarget->registers.size())
    return one == other;
  return subtarget->registers[one.number].overlaps(subtarget->registers[other.number]);
}

} // namespace cglens::analysis
