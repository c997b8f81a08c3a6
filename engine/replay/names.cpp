#include "engine/replay/names.h"

#include <fmt/format.h>

namespace cglens::replay {
namespace {

template <class T, class Spell> std::string joined(const std::vector<T> &items, Spell spell) {
  std::string text;
  for (const T &item : items)
    text += (&item == items.data() ? "" : ", ") + spell(item);
  return text;
}

} // namespace

void Names::numberIrValues() const {
  blockSlots_.assign(state_.blocks.size(), -1);
  instructionSlots_.assign(state_.instructions.size(), -1);
  auto next = static_cast<std::int32_t>(state_.unnamedArguments);
  for (const BlockId block : state_.layout(trace::Level::Ir)) {
    if (state_[block].header->label.empty())
      blockSlots_[block.index()] = next++;
    for (const InstructionId id : state_[block].code)
      if (state_.is(id, trace::Instruction::TakesSlot))
        instructionSlots_[id.index()] = next++;
  }
}

std::string Names::number(const trace::Numbered &thing) const {
  std::int64_t value = -1;
  if (const auto *block = std::get_if<BlockId>(&thing)) {
    if (block->index() >= state_.blocks.size())
      return "?";
    if (state_[*block].header->level == trace::Level::Machine) {
      value = state_[*block].number;
    } else {
      std::call_once(numbered_, &Names::numberIrValues, this);
      value = blockSlots_[block->index()];
    }
  } else if (const auto id = std::get<InstructionId>(thing); state_.has(id)) {
    std::call_once(numbered_, &Names::numberIrValues, this);
    value = instructionSlots_[id.index()];
  }
  return value < 0 ? "?" : std::to_string(value);
}

std::string Names::block(BlockId id) const {
  if (id.index() >= state_.blocks.size())
    return "?";
  const trace::Block &header = *state_[id].header;
  if (header.level == trace::Level::Machine)
    return "bb." + number(id);
  return header.label.empty() ? "%" + number(id) : header.label;
}

std::string Names::heading(BlockId id) const {
  const trace::Block &header = *state_[id].header;
  return block(id) + (header.level == trace::Level::Machine ? header.label : "");
}

std::string Names::text(const trace::Instruction &instruction) const {
  if (instruction.holes.empty())
    return instruction.text;
  std::string text;
  auto hole = instruction.holes.begin();
  for (const char letter : instruction.text)
    if (letter == trace::NumberHole && hole != instruction.holes.end())
      text += number(*hole++);
    else
      text += letter;
  return text;
}

std::string Names::physicalRegister(std::uint32_t reg) const {
  if (subtarget_ == nullptr || reg >= subtarget_->registers.size())
    return fmt::format("$physreg{}", reg);
  std::string name = "$" + subtarget_->registers[reg].name;
  for (char &letter : name)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

std::string Names::liveIn(const trace::LiveIn &liveIn) const {
  return physicalRegister(liveIn.reg) +
         (liveIn.lanes ? fmt::format(":0x{:016X}", *liveIn.lanes) : "");
}

std::string Names::node(NodeId id) const {
  return fmt::format("t{}", id.index() - state_.dag.firstNode);
}

std::string Names::successors(const trace::Block &header) const {
  return joined(header.successors, [&](const trace::Successor &successor) {
    return block(successor.block) +
           (successor.probability ? " (" + percentage(*successor.probability) + ")" : "");
  });
}

std::string Names::liveIns(const trace::Block &header) const {
  return joined(header.liveIns, [&](const trace::LiveIn &one) { return liveIn(one); });
}

std::string Names::types(const trace::Node &node) const {
  return fmt::format("{}", fmt::join(node.types, ","));
}

std::string Names::operand(trace::NodeResult used) const {
  const trace::Node *producer = state_.dag.find(used.node);
  if (producer != nullptr && producer->isInline())
    return producer->detail.empty() ? producer->opcode : producer->detail;
  return used.result == 0 ? node(used.node) : fmt::format("{}:{}", node(used.node), used.result);
}

std::string Names::operands(const trace::Node &node) const {
  return joined(node.operands, [&](trace::NodeResult used) { return operand(used); });
}

std::string Names::text(const trace::Node &node) const {
  return fmt::format("{}: {} = {}{}{}{}{}", this->node(node.id), types(node), node.opcode,
                     node.operands.empty() ? "" : " ", operands(node),
                     node.detail.empty() ? "" : " :: ", node.detail);
}

std::string Names::brief(const trace::Node &node) const {
  constexpr std::size_t Longest = 40;
  std::vector<trace::NodeResult> folded = node.operands;
  std::erase_if(folded, [&](trace::NodeResult used) {
    const trace::Node *producer = state_.dag.find(used.node);
    return producer == nullptr || !producer->passive || producer->detail.empty() ||
           producer->detail == "$noreg";
  });
  std::string text = node.opcode;
  for (std::size_t index = 0; index < folded.size(); ++index) {
    const std::string next = operand(folded[index]);
    if (index > 0 && text.size() + next.size() > Longest)
      return text + ", …";
    text += (index == 0 ? " " : ", ") + next;
  }
  return text;
}

std::vector<std::string> Names::opcodes(const trace::Unit &unit) const {
  std::vector<std::string> opcodes;
  for (const NodeId id : unit.nodes)
    if (const trace::Node *node = state_.dag.find(id))
      opcodes.push_back(node->opcode);
  if (unit.instruction)
    opcodes.push_back(state_[unit.instruction].opcode);
  if (!unit.copy.empty())
    opcodes.emplace_back("COPY");
  return opcodes;
}

std::string Names::unit(trace::UnitNumber number) const {
  const trace::Unit &described = *state_.schedule.units[number];
  for (const NodeId id : described.nodes)
    if (const trace::Node *member = state_.dag.find(id); member != nullptr && member->selected)
      return unitName(number) + " " + member->opcode;
  const std::vector<std::string> all = opcodes(described);
  return unitName(number) + (all.empty() ? "" : " " + all.back());
}

std::string unitName(trace::UnitNumber number) { return fmt::format("SU({})", number); }

std::string_view nameOf(trace::DependenceKind kind) {
  constexpr std::array Kinds{"data", "anti", "output", "order", "artificial", "cluster", "weak"};
  return Kinds.at(static_cast<std::size_t>(kind));
}

std::string describe(const trace::Dependence &edge) {
  return fmt::format("{}{}{}, latency {}", nameOf(edge.kind), edge.reg.empty() ? "" : " ", edge.reg,
                     edge.latency);
}

std::string percentage(std::uint32_t probability) {
  const double percent = 100.0 * probability / trace::Certain;
  if (probability > 0 && percent < 0.1)
    return "<0.1%";
  return probability < trace::Certain && percent > 99.9 ? ">99.9%"
                                                        : fmt::format("{:.3g}%", percent);
}

} // namespace cglens::replay
