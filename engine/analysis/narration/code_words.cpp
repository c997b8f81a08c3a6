#include "engine/analysis/narration/code_words.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::BlockId;

constexpr std::array Verbs{std::pair{Change::Added, "add"}, std::pair{Change::Removed, "erase"},
                           std::pair{Change::Moved, "move"}, std::pair{Change::Edited, "edit"}};

std::set<BlockId> inputsOf(const trace::Instruction &phi) {
  std::set<BlockId> blocks;
  for (const trace::Operand &operand : phi.operands)
    if (const BlockId block(static_cast<std::uint32_t>(operand.value));
        operand.kind == trace::OperandKind::Block && block)
      blocks.insert(block);
  return blocks;
}

std::string onlyIn(const Cursor &cursor, const std::set<BlockId> &some,
                   const std::set<BlockId> &others) {
  std::vector<std::string> names;
  for (const BlockId block : some)
    if (!others.contains(block))
      names.push_back(nameOf(cursor, block));
  return listed(names);
}

} // namespace

std::string nameOf(const Cursor &cursor, BlockId block) {
  if (cursor.state().has(block))
    return cursor.names().block(block);
  if (!cursor.before().has(block))
    return cursor.names().block(block);
  return (cursor.changes().renumbered > 0 ? "the former " : "") + cursor.namesBefore().block(block);
}

std::string nameOf(const Cursor &cursor, replay::Edge edge) {
  return nameOf(cursor, edge.from) + " → " + nameOf(cursor, edge.to);
}

std::string withProbability(const Cursor &cursor, BlockId from, BlockId to) {
  std::string name = nameOf(cursor, to);
  for (const trace::Successor &successor : cursor.state()[from].header->successors)
    if (successor.block == to && successor.probability)
      return format("{} ({})", name, replay::percentage(*successor.probability));
  return name;
}

std::vector<std::string> changedBlocks(const Cursor &cursor, Change wanted) {
  std::vector<std::string> names;
  for (const auto &[block, change] : cursor.changes().blocks)
    if (change == wanted)
      names.push_back(nameOf(cursor, block));
  return names;
}

std::string blockCounts(const Cursor &cursor) {
  const trace::Level level = cursor.state().level;
  return format("{} → {} blocks", cursor.before().layout(level).size(),
                cursor.state().layout(level).size());
}

std::vector<std::string> changedOpcodes(const Cursor &cursor, Change wanted) {
  const replay::State &state = wanted == Change::Removed ? cursor.before() : cursor.state();
  std::set<BlockId> blocks;
  for (const auto &[id, change] : cursor.changes().instructions)
    if (change == wanted)
      blocks.insert(state.blockOf(id));
  blocks.erase(BlockId());
  std::vector<std::string> opcodes;
  for (const BlockId block : blocks)
    for (const trace::InstructionId id : state[block].code)
      if (cursor.changes().of(id) == wanted)
        opcodes.push_back(state[id].opcode);
  return opcodes;
}

std::string some(const std::vector<std::string> &opcodes, std::size_t most) {
  std::vector<std::string> groups;
  for (auto at = opcodes.begin(); at != opcodes.end() && groups.size() <= most; ++at)
    if (std::find(opcodes.begin(), at, *at) == at) {
      const auto count = std::count(at, opcodes.end(), *at);
      groups.push_back(count == 1 ? *at : format("{} ×{}", *at, count));
    }
  return groups.size() <= most ? listed(groups, most) : counted(opcodes.size(), "instruction");
}

std::vector<std::string> instructionClauses(const Cursor &cursor, std::string_view verbEnding) {
  std::vector<std::string> clauses;
  for (const auto &[change, verb] : Verbs)
    if (const auto opcodes = changedOpcodes(cursor, change); !opcodes.empty())
      clauses.push_back(format("{}{} {}", verb, verbEnding, some(opcodes)));
  return clauses;
}

std::string resultOf(const Cursor &cursor, trace::InstructionId id) {
  const std::string text =
      (cursor.before().has(id) && !cursor.state().has(id) ? cursor.namesBefore() : cursor.names())
          .text(id);
  return text.starts_with('%') ? text.substr(0, text.find_first_of(" :,"))
                               : cursor.state()[id].opcode;
}

std::vector<std::string> phiClauses(const Cursor &cursor) {
  std::vector<std::string> clauses;
  for (const auto &[id, change] : cursor.changes().instructions) {
    if (change != Change::Edited || !cursor.state()[id].is(trace::Instruction::Phi))
      continue;
    const std::set<BlockId> was = inputsOf(cursor.before()[id]);
    const std::set<BlockId> now = inputsOf(cursor.state()[id]);
    const std::string lost = onlyIn(cursor, was, now);
    const std::string gained = onlyIn(cursor, now, was);
    const std::string phi = resultOf(cursor, id);
    if (!lost.empty() && !gained.empty())
      clauses.push_back(format("{} takes from {} in place of {}", phi, gained, lost));
    else if (!lost.empty())
      clauses.push_back(format("{} loses its input from {}", phi, lost));
    else if (!gained.empty())
      clauses.push_back(format("{} gains an input from {}", phi, gained));
  }
  return clauses;
}

std::string nameOf(const replay::Cursor &cursor, const trace::Node &node) {
  return node.passive && !node.detail.empty() ? node.opcode + " " + node.detail
                                              : cursor.names().node(node.id) + " " + node.opcode;
}

} // namespace cglens::analysis
