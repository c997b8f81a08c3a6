#include "engine/analysis/why/parentage.h"

#include "engine/analysis/selection/generic_steps.h"
#include "engine/analysis/variables/linear_code.h"
#include "engine/replay/history.h"
#include "engine/replay/ledger.h"

namespace cglens::analysis {

namespace {

using replay::Ledger;
using trace::Instruction;
using trace::InstructionId;

bool mayReplace(const Instruction &made, const Instruction &gone) {
  constexpr std::uint16_t Role = Instruction::Call | Instruction::Return | Instruction::Branch |
                                 Instruction::Barrier | Instruction::MayStore | Instruction::Debug |
                                 Instruction::Meta;
  return resultOf(made) == resultOf(gone) &&
         (resultOf(made) ||
          ((made.flags & Role) == (gone.flags & Role) && (made.flags & Role) != 0 &&
           made.location == gone.location && made.debugValue == gone.debugValue));
}

/// Selection makes a block's PHIs without nodes, in the order of the IR's.
InstructionId irPhiOf(const replay::Timeline &timeline, InstructionId id) {
  const Ledger &ledger = timeline.derived<Ledger>();
  const replay::State state = timeline.stateAfter(ledger[id].created());
  const trace::BlockId block = state.blockOf(id);
  if (!block || !state.has(state[block].header->irBlock) || !state.facts.ssa ||
      timeline[ledger[id].created()].pass != timeline[historyOf(timeline, block).front().step].pass)
    return {};
  const auto phisOf = [&](trace::BlockId of) {
    std::vector<InstructionId> phis;
    std::ranges::copy_if(state[of].code, std::back_inserter(phis),
                         [&](InstructionId one) { return state[one].is(Instruction::Phi); });
    return phis;
  };
  const std::vector<InstructionId> made = phisOf(block);
  const std::vector<InstructionId> given = phisOf(state[block].header->irBlock);
  return made.size() == given.size()
             ? given[static_cast<std::size_t>(std::ranges::find(made, id) - made.begin())]
             : InstructionId();
}

/// The nearest instruction above `id` in `state` that `other` has too. None at the top of the
/// block.
InstructionId survivorAbove(InstructionId id, const replay::State &state,
                            const replay::State &other) {
  const std::vector<InstructionId> &code = state[state.blockOf(id)].code;
  const auto above = std::find_if(std::ranges::find(code.rbegin(), code.rend(), id), code.rend(),
                                  [&](InstructionId one) { return other.has(one); });
  return above != code.rend() ? *above : InstructionId();
}

/// Leaves those that stood between the same surviving instructions as `id` does. If as many like
/// `id` stand there now, they are paired in order.
void keepNeighbours(std::vector<InstructionId> &candidates, const replay::Timeline &timeline,
                    InstructionId id) {
  const replay::StepIndex pass = timeline.outermost(timeline.derived<Ledger>()[id].created());
  const replay::State before =
      timeline.stateAfter(std::max<replay::StepIndex>(timeline.first(pass), 1) - 1);
  const replay::State after = timeline.stateAfter(pass);
  if (!after.has(id))
    return;
  const InstructionId place = survivorAbove(id, after, before);
  std::erase_if(candidates, [&](InstructionId gone) {
    return !before.has(gone) || survivorAbove(gone, before, after) != place;
  });
  if (candidates.size() < 2)
    return;
  std::vector<InstructionId> made = after[after.blockOf(id)].code;
  std::erase_if(made, [&](InstructionId one) {
    return before.has(one) || !mayReplace(after[one], before[candidates.front()]) ||
           survivorAbove(one, after, before) != place;
  });
  std::vector<InstructionId> inOrder = before[before.blockOf(candidates.front())].code;
  std::erase_if(inOrder,
                [&](InstructionId one) { return std::ranges::count(candidates, one) == 0; });
  if (const auto rank = static_cast<std::size_t>(std::ranges::find(made, id) - made.begin());
      made.size() == inOrder.size() && rank < made.size())
    candidates = {inOrder[rank]};
}

} // namespace

Parent parentOf(const replay::Timeline &timeline, InstructionId id) {
  const Ledger &ledger = timeline.derived<Ledger>();
  const Ledger::InstructionLife &life = ledger[id];
  const Instruction &made = *life.versions.front().instruction;
  if (made.clonedFrom)
    return {made.clonedFrom};
  if (const auto *fold = timeline[life.created()].as<trace::event::RegFold>();
      fold != nullptr && fold->instruction == id)
    return {fold->original};
  if (const InstructionId source = workedOn(timeline[life.created()]))
    return {made.is(Instruction::Debug) ? InstructionId() : source};
  if (const InstructionId phi = made.is(Instruction::Phi) ? irPhiOf(timeline, id) : InstructionId())
    return {phi, true};
  std::vector<InstructionId> candidates = ledger.erasedByPassOf(life.created());
  std::erase_if(candidates, [&](InstructionId gone) {
    return gone >= id || ledger[gone].lastBlock != life.firstBlock ||
           !mayReplace(made, ledger[gone].last());
  });
  if (candidates.size() > 1)
    keepNeighbours(candidates, timeline, id);
  return candidates.size() == 1 ? Parent{candidates.front(), true}
                                : Parent(); // Better none than a guess between two.
}

} // namespace cglens::analysis
