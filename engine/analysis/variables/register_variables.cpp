#include "engine/analysis/variables/register_variables.h"

#include "engine/analysis/variables/value_binder.h"

namespace cglens::analysis {
namespace {

using trace::Instruction;
using trace::Operand;

/// Null unless the debug value says that its whole variable is just that operand.
const Operand *plainLocationOf(const Instruction &instruction) {
  const auto &value = instruction.debugValue;
  if (!value || !value->operations.empty() || value->indirect || value->entryValue ||
      value->fragment)
    return nullptr;
  const auto isLocation = [](const Operand &operand) { return operand.is(Operand::Debug); };
  return std::ranges::count_if(instruction.operands, isLocation) == 1
             ? &*std::ranges::find_if(instruction.operands, isLocation)
             : nullptr;
}

std::optional<Value> wholeRegisterOf(const Operand &operand) {
  return operand.subRegister == 0 ? registerOf(operand) : std::nullopt;
}

std::uint64_t keyOf(std::uint32_t instruction, std::uint32_t operand) {
  return std::uint64_t{instruction} << 32U | operand;
}

} // namespace

template <class Use>
void RegisterVariables::forEachReferred(const Instruction &instruction, Use use) const {
  for (std::uint32_t index = 0; instruction.debugNumber != 0 && index < instruction.operands.size();
       ++index)
    if (const auto found = referred_.find(keyOf(instruction.debugNumber, index));
        found != referred_.end())
      if (const auto reg = wholeRegisterOf(instruction.operands[index]))
        use(*reg, found->second);
}

RegisterVariables::RegisterVariables(const replay::Timeline &timeline, const replay::State &state)
    : state_(state), function_(timeline.function()), subtarget_(timeline.subtarget(state)),
      unread_(state.blocks.size()) {
  if (state.level == trace::Level::Ir || function_.variables.empty())
    return;
  for (const trace::BlockId block : state.layout(state.level)) {
    unread_[block.index()] = true;
    for (const trace::InstructionId id : state[block].code)
      if (const Operand *location = state.is(id, Instruction::Debug) && isReference(state[id])
                                        ? plainLocationOf(state[id])
                                        : nullptr;
          location != nullptr && location->kind == trace::OperandKind::InstructionReference)
        referred_.try_emplace(
            keyOf(static_cast<std::uint32_t>(location->value), location->subRegister),
            state[id].debugValue->variable);
  }
  if (state.facts.ssa)
    for (const trace::BlockId block : state.layout(state.level))
      for (const trace::InstructionId id : state[block].code)
        nameEverywhere(state[id]);
}

void RegisterVariables::nameEverywhere(const Instruction &instruction) {
  const auto name = [&](Value reg, trace::VariableId variable) {
    if (reg.kind == Value::Kind::Virtual)
      everywhere_.try_emplace(reg.number, variable);
  };
  if (const Operand *location = plainLocationOf(instruction))
    if (const auto reg = wholeRegisterOf(*location))
      name(*reg, instruction.debugValue->variable);
  if (!instruction.is(Instruction::Debug))
    forEachReferred(instruction, name);
}

// A debug value may name a part of the register that the code uses, or the other way round.
bool RegisterVariables::isSame(Value one, Value other) const {
  if (one == other)
    return true;
  const auto whole = [&](Value reg) -> std::uint32_t {
    return reg.kind == Value::Kind::Physical && subtarget_ != nullptr &&
                   reg.number < subtarget_->registers.size()
               ? subtarget_->registers[reg.number].dwarfRegister
               : trace::PhysicalRegister();
  };
  return whole(one) != 0 && whole(one) == whole(other);
}

void RegisterVariables::scan(trace::BlockId block) const {
  std::vector<Holder> held;
  const Instruction *last = nullptr; // That emits code.
  const auto bind = [&](Value reg, trace::VariableId variable, std::uint32_t number) {
    held.push_back({reg, variable, number});
    if (last != nullptr)
      named_[last->id].push_back({reg, variable, number, true});
  };

  for (const trace::InstructionId id : state_[block].code) {
    const Instruction &instruction = state_[id];
    if (const auto &value = instruction.debugValue) {
      const Operand *location = plainLocationOf(instruction);
      const bool refers =
          location != nullptr && location->kind == trace::OperandKind::InstructionReference;
      std::erase_if(held, [&](const Holder &one) {
        return one.variable == value->variable && !(refers && one.number == location->value);
      });
      if (const auto reg = location != nullptr ? wholeRegisterOf(*location) : std::nullopt)
        bind(*reg, value->variable, 0);
    }
    if (instruction.is(Instruction::Debug))
      continue;

    last = &instruction;
    for (const Operand &operand : instruction.operands)
      if (const auto reg = wholeRegisterOf(operand); reg && !operand.is(Operand::Def))
        if (const auto holder = std::ranges::find_if(
                held, [&](const Holder &one) { return isSame(one.reg, *reg); });
            holder != held.end() && !operand.is(Operand::Undef))
          named_[id].push_back(*holder);
    for (const Operand &operand : instruction.operands)
      std::erase_if(held, [&](const Holder &one) {
        return overwrites(operand, one.reg, function_, subtarget_);
      });
    forEachReferred(instruction, [&](Value reg, trace::VariableId variable) {
      bind(reg, variable, instruction.debugNumber);
    });
  }
}

trace::VariableId RegisterVariables::in(trace::InstructionId instruction, Value reg,
                                        bool written) const {
  if (const trace::BlockId block = state_.blockOf(instruction); block && unread_[block.index()]) {
    unread_[block.index()] = false;
    scan(block);
  }
  if (const auto found = named_.find(instruction); found != named_.end())
    for (const Holder &holder : found->second)
      if (holder.written == written && isSame(holder.reg, reg))
        return holder.variable;
  const auto found =
      reg.kind == Value::Kind::Virtual ? everywhere_.find(reg.number) : everywhere_.end();
  return found != everywhere_.end() ? found->second : trace::VariableId();
}

} // namespace cglens::analysis
