#include "engine/analysis/variables/value_binder.h"

#include <ranges>

namespace cglens::analysis {

using trace::Instruction;
using trace::Operand;
using trace::OperandKind;

namespace {

auto debugOperands(const Instruction &value) {
  return value.operands |
         std::views::filter([](const Operand &one) { return one.is(Operand::Debug); });
}

bool isNothing(const Operand &operand) {
  return operand.kind == OperandKind::Undefined ||
         (operand.kind == OperandKind::PhysicalRegister && operand.value == 0);
}

bool lacksValue(const Instruction &value) {
  auto operands = debugOperands(value);
  return !value.debugValue || std::ranges::any_of(operands, isNothing) ||
         (operands.empty() && value.debugValue->operations.empty());
}

/// An assignment in IR also says where in memory the variable is.
const Operand *addressOf(const Instruction &value) {
  return value.opcode == "#dbg_assign" && !value.operands.empty() &&
                 !isNothing(value.operands.back())
             ? &value.operands.back()
             : nullptr;
}

} // namespace

bool isReference(const Instruction &value) {
  static const trace::Name Reference("DBG_INSTR_REF");
  return value.opcode == Reference;
}

bool isUndefined(const Instruction &value) {
  return lacksValue(value) && addressOf(value) == nullptr;
}

bool sayTheSame(const Instruction &one, const Instruction &other) {
  const auto same = [](const Operand &a, const Operand &b) {
    return std::tie(a.kind, a.value, a.subRegister, a.text) ==
           std::tie(b.kind, b.value, b.subRegister, b.text);
  };
  return one.debugValue && other.debugValue &&
         one.debugValue->expression == other.debugValue->expression &&
         one.debugValue->fragment == other.debugValue->fragment &&
         std::ranges::equal(debugOperands(one), debugOperands(other), same);
}

ValueBinder::ValueBinder(const LinearCode &code) : code_(code), flow_(code.state()) {
  const replay::State &state = code.state();
  if (state.level == trace::Level::Ir || code.values().empty())
    return;
  for (const LinearCode::Block &block : code.blocks())
    for (const trace::InstructionId id : state[block.id].code) {
      const Instruction &instruction = state[id];
      if (instruction.debugValue)
        continue;
      if (instruction.debugNumber != 0)
        numbered_[instruction.debugNumber].push_back(id);
      else if (instruction.is(Instruction::Debug) && instruction.opcode == "DBG_PHI" &&
               instruction.operands.size() >= 2)
        numbered_[static_cast<std::uint32_t>(instruction.operands[1].value)].push_back(id);
      if (!state.facts.allocated)
        for (const Operand &operand : instruction.operands)
          if (operand.kind == OperandKind::VirtualRegister && operand.is(Operand::Def)) {
            auto &[count, last] = definitions_[operand.value];
            ++count;
            last = code.positionOf(id);
          }
    }
}

ValueBinder::Source ValueBinder::resolve(const Operand &reference) const {
  const DebugOutline &outline = code_.outline();
  trace::ValueNumber number{static_cast<std::uint32_t>(reference.value), reference.subRegister};
  for (std::size_t hops = 0; hops <= outline.substitutions.size(); ++hops) {
    if (const auto found = numbered_.find(number.instruction); found != numbered_.end()) {
      const std::vector<Operand> &operands = code_.state()[found->second.front()].operands;
      const Position at = code_.positionOf(found->second.front());
      if (number.operand == trace::MemoryOperand)
        return {at,
                code_.blockAt(at),
                {OperandKind::Other, 0, 0, 0, {}, "its spill slot"},
                number,
                found->second};
      if (number.operand < operands.size())
        return {at, code_.blockAt(at), operands[number.operand], number, found->second};
    }
    if (const auto phi = outline.phis.find(number.instruction);
        phi != outline.phis.end() && !code_.state().facts.allocated)
      return {Nowhere, code_.find(phi->second), {OperandKind::Block, phi->second.index()}};
    const auto next = outline.substitutions.find(number);
    if (next == outline.substitutions.end())
      break;
    number = next->second;
  }
  return {};
}

Binding ValueBinder::bind(const Operand &operand, Position value) const {
  Source source;
  if (operand.kind == OperandKind::InstructionReference) {
    source = resolve(operand);
  } else if (operand.kind == OperandKind::Instruction) {
    source.definition =
        code_.positionOf(trace::InstructionId(static_cast<std::size_t>(operand.value)));
  } else if (operand.kind != OperandKind::VirtualRegister) {
    return {};
  } else if (const auto found = definitions_.find(operand.value); found != definitions_.end()) {
    if (found->second.first > 1)
      return {};
    source.definition = found->second.second;
  }
  if (source.definition != Nowhere)
    source.block = code_.blockAt(source.definition);
  if (!source.block)
    return {Fault::NoDefinition};

  const trace::BlockId here = code_.blocks()[code_.blockAt(value)].id;
  const trace::BlockId there = code_.blocks()[*source.block].id;
  // DBG_PHI is copied with its block, so one of them need not lie on every path.
  const bool marker =
      source.definition != Nowhere && code_[source.definition].is(Instruction::Debug);
  const bool above = here == there ? source.definition != Nowhere && source.definition > value
                                   : (flow_.dominator(here) || code_.blockAt(value) == 0) &&
                                         !flow_.dominates(there, here);
  return {above && !marker ? Fault::AboveDefinition : Fault::None, source.definition};
}

Binding ValueBinder::bind(Position value) const {
  if (lacksValue(code_[value]))
    return {isUndefined(code_[value]) ? Fault::Undefined : Fault::None};
  Binding whole;
  for (const Operand &operand : debugOperands(code_[value])) {
    const Binding one = bind(operand, value);
    if (one.fault != Fault::None)
      return one;
    if (whole.definition == Nowhere)
      whole = one;
  }
  return whole;
}

std::optional<Holders> ValueBinder::holdersOf(const Operand &reference, Position at) const {
  const Source source = resolve(reference);
  if (!registerOf(source.place) && source.place.kind != OperandKind::FrameIndex)
    return std::nullopt;
  auto known = holders_.find(source.number);
  if (known == holders_.end()) {
    std::vector<ValueHolders::Origin> origins;
    for (const trace::InstructionId id : source.all)
      if (const std::vector<Operand> &operands = code_.state()[id].operands;
          source.number.operand < operands.size())
        origins.push_back({code_.positionOf(id), operands[source.number.operand]});
    known = holders_.try_emplace(source.number, code_, flow_, std::move(origins)).first;
  }
  return known->second.after(at);
}

Operand ValueBinder::follow(const Operand &reference, Position at) const {
  const Source source = resolve(reference);
  // Nothing overwrites a virtual register that has one definition.
  if (const auto found = definitions_.find(source.place.value);
      source.place.kind == OperandKind::VirtualRegister && found != definitions_.end() &&
      found->second.first == 1)
    return source.place;
  const std::optional<Holders> holders = holdersOf(reference, at);
  if (!holders)
    return source.place;
  const auto inRegister = std::ranges::find_if(
      holders->places, [](const Operand &one) { return registerOf(one).has_value(); });
  return inRegister != holders->places.end() ? *inRegister
         : holders->places.empty()           ? Operand{OperandKind::Undefined}
                                             : holders->places.front();
}

std::vector<Operand> ValueBinder::placesOf(Position value, Position at) const {
  if (const Operand *address = addressOf(code_[value]);
      address != nullptr && lacksValue(code_[value]))
    return {*address};
  std::vector<Operand> places;
  for (const Operand &operand : debugOperands(code_[value]))
    places.push_back(isNothing(operand) ? Operand{OperandKind::Undefined}
                     : operand.kind == OperandKind::InstructionReference ? follow(operand, at)
                                                                         : operand);
  return places;
}

} // namespace cglens::analysis
