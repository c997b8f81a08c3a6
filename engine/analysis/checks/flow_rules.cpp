// The rules about blocks and the edges between them.
#include "engine/analysis/checks/inspection.h"

#include "engine/analysis/narration/wording.h"

#include <set>

namespace cglens::analysis {
namespace {

using fmt::format;
using trace::BlockId;
using trace::Instruction;
using trace::OperandKind;

/// How a machine block says that it can be left.
struct Exits {
  std::vector<std::pair<BlockId, const Instruction *>> named;
  bool computed = false; ///< By a branch that does not name all its targets.
  const Instruction *lastTerminator = nullptr;
};

Exits exitsOf(const replay::State &state, BlockId block) {
  Exits exits;
  for (const trace::InstructionId id : state[block].code) {
    const Instruction &instruction = state[id];
    if (instruction.is(Instruction::Phi) || instruction.is(Instruction::Debug))
      continue;
    const std::size_t before = exits.named.size();
    for (const trace::Operand &operand : instruction.operands)
      if (operand.kind == OperandKind::Block)
        exits.named.emplace_back(BlockId(static_cast<std::size_t>(operand.value)), &instruction);
    if (instruction.is(Instruction::Terminator)) {
      exits.lastTerminator = &instruction;
      exits.computed |= !instruction.is(Instruction::Return) && exits.named.size() == before;
    }
  }
  return exits;
}

void checkExits(Inspection &at, BlockId block, BlockId next) {
  const std::vector<trace::Successor> &successors = at.state[block].header->successors;
  const auto listed = [&](BlockId other) {
    return std::ranges::count(successors, other, &trace::Successor::block);
  };
  const std::string name = at.names.block(block);
  const Exits exits = exitsOf(at.state, block);
  for (const auto &[target, by] : exits.named)
    if (by->is(Instruction::Branch) && listed(target) == 0)
      at.report(block, {}, target.index(),
                format("{} in {} branches to {}, which is not among its successors.", by->opcode,
                       name, at.state.has(target) ? at.names.block(target) : "an erased block"));

  const Instruction *last = exits.lastTerminator;
  const bool branches =
      last != nullptr && last->is(Instruction::Branch) && !last->is(Instruction::Return);
  if (branches && !last->is(Instruction::Barrier) && !exits.computed && next && listed(next) == 0)
    at.report(block, {}, next.index(),
              format("{} can fall through to {}, which is not among its successors.", name,
                     at.names.block(next)));

  // A target may call a branch a barrier although it reads a condition.
  const auto isRegister = [](const trace::Operand &one) {
    return one.kind == OperandKind::PhysicalRegister && one.value != 0;
  };
  const bool jumps = branches && last->is(Instruction::Barrier) &&
                     std::ranges::none_of(last->operands, isRegister);
  for (auto successor = successors.begin(); successor != successors.end(); ++successor) {
    const BlockId to = successor->block;
    const bool reached =
        exits.computed || (to == next && !jumps) ||
        std::ranges::any_of(exits.named, [&](const auto &one) { return one.first == to; });
    if (!at.state.has(to))
      at.report(block, {}, to.index(),
                format("{} has an erased block among its successors.", name));
    else if (std::count_if(successors.begin(), successor,
                           [&](const auto &one) { return one.block == to; }) == 1)
      at.report(block, {}, ~std::int64_t{to.index()},
                format("{} lists the successor {} twice.", name, at.names.block(to)));
    else if (!reached && !at.state[to].header->landingPad)
      at.report(block, {}, to.index(),
                format("{} lists the successor {}, but neither branches nor falls through to it.",
                       name, at.names.block(to)));
  }
}

} // namespace

void checkSuccessors(Inspection &at) {
  for (auto block = at.blocks().begin(); block != at.blocks().end(); ++block)
    if (at.isMachine())
      checkExits(at, *block, block + 1 != at.blocks().end() ? block[1] : BlockId());
    else if (const auto &code = at.state[*block].code;
             code.empty() || !at.state[code.back()].is(Instruction::Terminator))
      at.report(*block, {}, 0, format("{} does not end in a terminator.", at.names.block(*block)));
}

void checkPredecessors(Inspection &at) {
  for (const BlockId block : at.blocks())
    for (const BlockId other : at.state[block].header->oneSided) {
      const bool successor = std::ranges::count(at.state[block].header->successors, other,
                                                &trace::Successor::block) > 0;
      at.report(block, {}, other.index(),
                format("{} lists {} as a {}, but is not among its {}s.", at.names.block(block),
                       at.state.has(other) ? at.names.block(other) : "an erased block",
                       successor ? "successor" : "predecessor",
                       successor ? "predecessor" : "successor"));
    }
}

void checkPhis(Inspection &at) {
  for (const BlockId block : at.blocks())
    for (const trace::InstructionId id : at.state[block].code) {
      if (!at.state[id].is(Instruction::Phi))
        continue;
      std::set<BlockId> inputs;
      for (const trace::Operand &operand : at.state[id].operands)
        if (operand.kind == OperandKind::Block)
          inputs.emplace(static_cast<std::size_t>(operand.value));
      std::vector<std::string> faults;
      for (const BlockId from : at.flow.predecessors(block))
        if (inputs.erase(from) == 0)
          faults.push_back("has no input from its predecessor " + at.names.block(from));
      for (const BlockId from : inputs)
        faults.push_back(
            at.state.has(from)
                ? format("takes an input from {}, which is no predecessor", at.names.block(from))
                : "takes an input from an erased block");
      if (!faults.empty())
        at.report(block, id, 0,
                  format("The PHI {} in {} {}.",
                         at.names.text(id).substr(0, at.names.text(id).find_first_of(": ")),
                         at.names.block(block), sequence(faults)));
    }
}

void checkProbabilities(Inspection &at) {
  constexpr std::int64_t Rounding = trace::Certain / 1000;
  for (const BlockId block : at.blocks()) {
    const trace::Block &header = *at.state[block].header;
    std::int64_t sum = 0;
    for (const trace::Successor &successor : header.successors)
      sum += successor.probability.value_or(0);
    if (!header.successors.empty() && header.successors[0].probability &&
        std::abs(sum - trace::Certain) > Rounding)
      at.report(block, {}, 0,
                format("The probabilities out of {} sum to {:.1f}%: {}.", at.names.block(block),
                       100.0 * static_cast<double>(sum) / trace::Certain,
                       at.names.successors(header)),
                Severity::Note);
  }
}

} // namespace cglens::analysis
