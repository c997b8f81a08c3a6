#include "engine/analysis/flow/debug_reader.h"

#include "engine/analysis/flow/slot_routes.h"

namespace cglens::analysis::flow {

using trace::Instruction;
using trace::Operand;
using trace::OperandKind;

DebugReader::DebugReader(const ValueGraph &graph, const DebugOutline &outline)
    : graph_(graph), outline_(outline) {
  for (std::uint32_t item = 0; item < graph.items().size(); ++item)
    if (const Instruction &instruction = graph.instruction(item); instruction.debugValue)
      continue;
    else if (instruction.debugNumber != 0)
      numbered_.emplace(instruction.debugNumber, item);
    else if (instruction.is(Instruction::Debug) && instruction.opcode == "DBG_PHI" &&
             instruction.operands.size() >= 2)
      numbered_.emplace(static_cast<std::uint32_t>(instruction.operands[1].value), item);
}

void DebugReader::resolve(const Operand &reference, Named::Place &place) const {
  trace::ValueNumber number{static_cast<std::uint32_t>(reference.value), reference.subRegister};
  for (std::size_t hops = 0; !numbered_.contains(number.instruction); ++hops) {
    const auto next = outline_.substitutions.find(number);
    if (next == outline_.substitutions.end() || hops > outline_.substitutions.size())
      return;
    number = next->second;
  }
  const std::uint32_t operand =
      number.operand == trace::MemoryOperand ? SlotOperand : number.operand;
  for (auto [one, end] = numbered_.equal_range(number.instruction); one != end; ++one) {
    const Item &item = graph_.items()[one->second];
    ValueId found = None;
    if (!item.instruction->is(Instruction::Debug)) {
      // The last, as a part that is filled in comes after the whole.
      for (ValueId value = item.firstWrite; value < item.writesEnd; ++value)
        if (graph_[value].operand == operand && graph_[value].lane == 0 &&
            (found == None || graph_[found].kind == Node::Kind::Undefined ||
             graph_[value].location == graph_[found].location))
          found = value;
    } else if (const Read *read = graph_.findRead(one->second, 0)) {
      found = graph_.valuesOf(*read).front();
    }
    if (found == None)
      return place.values.clear();
    place.values.push_back(found);
  }
}

std::optional<Named> DebugReader::read(std::uint32_t item) const {
  const Instruction &instruction = graph_.instruction(item);
  if (!instruction.debugValue)
    return std::nullopt;
  Named named;
  for (std::uint32_t index = 0; index < instruction.operands.size(); ++index) {
    const Operand &operand = instruction.operands[index];
    if (!operand.is(Operand::Debug))
      continue;
    if (operand.kind == OperandKind::Undefined ||
        (operand.kind == OperandKind::PhysicalRegister && operand.value == 0))
      return std::nullopt;
    Named::Place &place = named.places.emplace_back(Named::Place{.operand = index});
    const Read *read = graph_.findRead(item, index);
    if (operand.kind == OperandKind::InstructionReference) {
      resolve(operand, place);
      named.unresolved |= place.values.empty();
    } else if (read != nullptr && instruction.debugValue->entryValue) {
      if (graph_.locations().isUnit(graph_.sourcesOf(*read).front()))
        place.values = {graph_.givenIn(graph_.sourcesOf(*read).front())};
    } else if (read != nullptr) {
      place.location = graph_.sourcesOf(*read).front();
      // The stack pointer is no value of a variable's, but only a way to one.
      if (!graph_.isReserved(place.location) || graph_.locations().isConstant(place.location))
        place.values = {graph_.valuesOf(*read).front()};
    }
  }
  named.expression = withoutRoutes(instruction, graph_.locations());
  return named;
}

bool DebugReader::isSuperseded(std::uint32_t item) const {
  const trace::DebugValue &own = *graph_.instruction(item).debugValue;
  for (std::uint32_t next = item + 1; next < graph_.itemsOf(graph_.items()[item].block).second &&
                                      graph_.instruction(next).is(Instruction::Meta);
       ++next)
    if (const auto &other = graph_.instruction(next).debugValue;
        other && other->variable == own.variable && overlap(other->fragment, own.fragment))
      return true;
  return false;
}

} // namespace cglens::analysis::flow
