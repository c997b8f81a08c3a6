// Words for what follows an edit of the CFG: branches, PHIs, live-ins, analyses and values.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/narration/code_words.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::BlockId;

/// "TBNZW to bb.1 and B to bb.2"
std::string branchesOf(const Cursor &cursor, const replay::State &state, BlockId block) {
  std::vector<std::string> branches;
  for (const trace::InstructionId id : state[block].code) {
    if (!state[id].is(trace::Instruction::Terminator))
      continue;
    std::vector<std::string> targets;
    for (const trace::Operand &operand : state[id].operands)
      if (operand.kind == trace::OperandKind::Block)
        targets.push_back(nameOf(cursor, BlockId(static_cast<std::uint32_t>(operand.value))));
    branches.push_back(state[id].opcode + (targets.empty() ? "" : " to " + listed(targets)));
  }
  return branches.empty() ? "no branch" : listed(branches);
}

/// One clause for each block that the step edited, and that `describe` has words for.
template <class Describe>
std::vector<std::string> forEdited(const Cursor &cursor, Describe describe) {
  std::vector<std::string> clauses;
  for (const auto &[block, change] : cursor.changes().blocks)
    if (cursor.before().has(block) && cursor.state().has(block))
      if (std::string clause = describe(block); !clause.empty())
        clauses.push_back(std::move(clause));
  return clauses;
}

std::string sentenceOf(std::vector<std::string> clauses, std::string_view otherwise) {
  constexpr std::size_t Most = 3;
  if (clauses.empty())
    return std::string(otherwise);
  const std::size_t rest = clauses.size() - std::min(clauses.size(), Most);
  clauses.resize(clauses.size() - rest);
  return format("{}{}.", fmt::join(clauses, "; "), rest > 0 ? format("; and {} more", rest) : "");
}

std::string editedBlocks(const Cursor &cursor) {
  const auto names = changedBlocks(cursor, Change::Edited);
  return names.empty() ? "" : " of " + listed(names, 2);
}

std::string alsoErases(const Cursor &cursor) {
  const auto opcodes = changedOpcodes(cursor, Change::Removed);
  return opcodes.empty() ? "" : format(" LLVM erases {}.", some(opcodes));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::TerminatorUpdate &) {
  const auto clauses = forEdited(cursor, [&](BlockId block) -> std::string {
    const std::string was = branchesOf(cursor, cursor.before(), block);
    const std::string now = branchesOf(cursor, cursor.state(), block);
    return was == now
               ? ""
               : format("{} now ends in {}, where it had {}", nameOf(cursor, block), now, was);
  });
  return {"Update the branches" + editedBlocks(cursor),
          sentenceOf(clauses, format("The branches{} are written anew, to the same targets.",
                                     editedBlocks(cursor)))};
}

template <> Narration narrate(const Cursor &cursor, const event::PhiUpdate &) {
  const std::vector<std::string> clauses = phiClauses(cursor);
  return {"Update the PHIs" + editedBlocks(cursor),
          (clauses.empty() ? "" : "The PHI ") +
              sentenceOf(clauses, format("The PHIs{} take other values from the same blocks.",
                                         editedBlocks(cursor)))};
}

template <> Narration narrate(const Cursor &cursor, const event::LiveInUpdate &) {
  const auto clauses = forEdited(cursor, [&](BlockId block) -> std::string {
    const std::string was = cursor.names().liveIns(*cursor.before()[block].header);
    const std::string now = cursor.names().liveIns(*cursor.state()[block].header);
    if (was == now)
      return {};
    return format("{} lists {} as live-in{}", nameOf(cursor, block), now.empty() ? "nothing" : now,
                  was.empty() ? "" : ", where it had " + was);
  });
  return {"Update the live-ins" + editedBlocks(cursor),
          sentenceOf(clauses, "Live-ins are updated.")};
}

template <> Narration narrate(const Cursor &cursor, const event::ProbabilityUpdate &) {
  const auto clauses = forEdited(cursor, [&](BlockId block) -> std::string {
    const trace::Block &header = *cursor.state()[block].header;
    if (header.successors == cursor.before()[block].header->successors)
      return {};
    return format("{} now leads to {}", nameOf(cursor, block), cursor.names().successors(header));
  });
  return {"Update the probabilities" + editedBlocks(cursor),
          sentenceOf(clauses, "Branch probabilities are updated.")};
}

template <> Narration narrate(const Cursor &cursor, const event::LivenessUpdate &update) {
  std::vector<std::string> registers;
  registers.reserve(update.registers.size());
  for (const std::uint32_t reg : update.registers)
    registers.push_back(format("%{}", reg));
  const std::string block = nameOf(cursor, update.block);
  return {"Update liveness for " + block,
          format("LiveVariables::addNewBlock marks {} as live through {}.",
                 registers.empty() ? "no register" : listed(registers, 8), block)};
}

template <> Narration narrate(const Cursor &cursor, const event::DominatorUpdate &update) {
  const bool takesOver = FlowGraph(cursor.state()).dominator(update.to) == update.between;
  const std::string between = nameOf(cursor, update.between);
  return {"Update the dominators",
          format("The dominator tree is told that {} lies on the edge {}.", between,
                 nameOf(cursor, replay::Edge{update.from, update.to})),
          {},
          {{"Computed", format("{} dominates {}{}", nameOf(cursor, update.from), between,
                               takesOver ? ", which dominates " + nameOf(cursor, update.to)
                                         : ", which dominates no other block")}}};
}

template <> Narration narrate(const Cursor &cursor, const event::ValueReplace &replace) {
  const std::string value = resultOf(cursor, replace.instruction);
  const std::string replacement = replacementOf(cursor, replace);
  return {format("Replace {} with {}", value, replacement),
          format("The uses of {} ({}) go to {}.{}", value,
                 cursor.state()[replace.instruction].opcode, replacement, alsoErases(cursor))};
}

template <> Narration narrate(const Cursor &cursor, const event::PhiFold &fold) {
  const std::string value = resultOf(cursor, fold.instruction);
  const std::string replacement = replacementOf(cursor, fold);
  return {format("Fold {} into {}", value, replacement),
          format("The PHI {} has a single entry, so it is folded into {}.", value, replacement)};
}

} // namespace cglens::analysis
