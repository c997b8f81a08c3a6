// LLVM keeps its costs in local variables. But the functions that work them out can be called
// again, and change nothing while the probes of their calls on SpillPlacement hold those back.
#include "engine/record/registers/decisions/split_costs.h"

#include "engine/record/probes/features.h"

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/CodeGen/CalcSpillWeights.h>
#include <llvm/CodeGen/MachineBlockFrequencyInfo.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

[[gnu::weak]] llvm::BlockFrequency
costOfSpilling(void *allocator) asm("_ZN4llvm8RAGreedy13calcSpillCostEv");
[[gnu::weak]] bool costWithinBlocks(void *allocator, void *cursor, llvm::BlockFrequency *cost) asm(
    "_ZN4llvm8RAGreedy19addSplitConstraintsENS_17InterferenceCache6CursorERNS_14BlockFrequencyE");
[[gnu::weak]] llvm::BlockFrequency
costBetweenBlocks(void *allocator, GlobalSplitCandidate *candidate, const void *order) asm(
    "_ZN4llvm8RAGreedy19calcGlobalSplitCostERNS0_20GlobalSplitCandidateERKNS_15AllocationOrderE");
[[gnu::weak]] void
weighGaps(void *allocator, llvm::MCRegister physical, llvm::SmallVectorImpl<float> *weights) asm(
    "_ZN4llvm8RAGreedy14calcGapWeightsENS_10MCRegisterERNS_15SmallVectorImplIfEE");

namespace {

using llvm::SlotIndex;
using trace::CostComparison;
using trace::event::PartRole;
using trace::event::SplitKind;
using Yardstick = CostComparison::Yardstick;

CGLENS_CHECK(splitCosts, Decisions) {
  return costOfSpilling != nullptr && costWithinBlocks != nullptr && costBetweenBlocks != nullptr &&
                 weighGaps != nullptr
             ? ""
             : "RAGreedy lacks a function that prices a split";
}

/// The uses of a range that lies in one block, and what is in each register's way between them.
struct Gaps {
  std::vector<SlotIndex> uses;
  std::vector<int> distances; ///< From the first. The split renumbers the slots.
  std::vector<llvm::SmallVector<float, 8>> weights; ///< For each candidate.
  std::vector<bool> holdsCall;
  float frequency = 0;
  SlotIndex first, last; ///< Of the run that LLVM has chosen.
};

struct Splitting {
  GlobalSplitCandidate *candidate = nullptr;
  llvm::BlockFrequency withinBlocks;
  std::optional<CostComparison> comparison; ///< It joins the decision with its first offer.
  float best = 0;
  bool repeating = false;
  SplitKind kind = SplitKind::Unknown;
  unsigned opened = 0;
  Gaps gaps;
};

Turn *greedyTurn() {
  Allocation *allocation = Allocation::active();
  return allocation != nullptr && allocation->greedy != nullptr && allocation->seeker != nullptr &&
                 !allocation->turns.empty()
             ? &allocation->turns.back()
             : nullptr;
}

Splitting &splitting() { return Recording::editing()->state<Splitting>(); }

float costOfCalleeSaved(const llvm::TargetRegisterInfo &registers) {
  constexpr float EntryFrequency = 1U << 14U; // Targets state the cost on this scale.
  const auto *option = static_cast<const llvm::cl::opt<unsigned> *>(
      llvm::cl::getRegisteredOptions().lookup("regalloc-csr-first-time-cost"));
  return static_cast<float>(option != nullptr && option->getNumOccurrences() > 0
                                ? option->getValue()
                                : registers.getCSRFirstUseCost()) /
         EntryFrequency;
}

void beginComparison(Turn &turn) {
  const Allocation &allocation = *Allocation::active();
  const auto spillCost = [&] { return allocation.relative(costOfSpilling(allocation.allocator)); };
  CostComparison made;
  if (const std::optional<float> cost = std::exchange(turn.hintCost, {})) {
    made = {Yardstick::BrokenHint, *cost};
  } else if (turn.hasFreeRegister()) {
    made = {Yardstick::CalleeSaved, costOfCalleeSaved(*allocation.matrix->TRI)};
    if (turn.decision.stage == trace::RangeStage::Spill)
      made.spillCost = spillCost();
  } else {
    made = {Yardstick::BlockSplit, spillCost()};
  }
  Splitting &state = splitting();
  state.best = made.limit;
  state.comparison = made;
  if (made.spillCost)
    turn.decision.costs.push_back(made);
}

void addOffer(Turn &turn, trace::Offer offer) {
  Splitting &state = splitting();
  if (state.comparison)
    turn.decision.costs.push_back(*std::exchange(state.comparison, {}));
  if (turn.decision.costs.empty())
    return;
  turn.decision.costs.back().offers.push_back(offer);
  // With a compact region to fall back on, LLVM takes the best register at any price.
  state.best = offer.physical == 0 ? HUGE_VALF : std::min(state.best, offer.cost);
}

Gaps readGaps(const Allocation &allocation, const Turn &turn) {
  const llvm::LiveIntervals &intervals = allocation.intervals();
  Gaps gaps;
  for (const llvm::VNInfo *value : turn.range->valnos)
    if (!value->isPHIDef() && !value->isUnused())
      gaps.uses.push_back(value->def);
  for (const llvm::MachineOperand &use :
       allocation.weigher->MF.getRegInfo().use_nodbg_operands(turn.range->reg()))
    if (!use.isUndef())
      gaps.uses.push_back(intervals.getInstructionIndex(*use.getParent()).getRegSlot());
  llvm::sort(gaps.uses);
  gaps.uses.erase(llvm::unique(gaps.uses, SlotIndex::isSameInstr), gaps.uses.end());
  const llvm::ArrayRef<SlotIndex> calls = intervals.getRegMaskSlots();
  for (std::size_t index = 0; index < gaps.uses.size(); ++index) {
    gaps.distances.push_back(gaps.uses.front().distance(gaps.uses[index]));
    const SlotIndex *call = llvm::lower_bound(calls, gaps.uses[index].getBaseIndex());
    gaps.holdsCall.push_back(index + 1 < gaps.uses.size() && call != calls.end() &&
                             !SlotIndex::isEarlierInstr(gaps.uses[index + 1], *call) &&
                             !SlotIndex::isSameInstr(gaps.uses.back(), *call));
  }
  for (const trace::Candidate &one : turn.decision.candidates)
    weighGaps(allocation.allocator, llvm::MCRegister(one.physical), &gaps.weights.emplace_back());
  gaps.frequency = allocation.relative(
      allocation.weigher->MBFI.getBlockFreq(intervals.intervalIsInOneMBB(*turn.range)));
  return gaps;
}

/// The weight that LLVM expects the chosen run to get, against the heaviest in each register's way.
std::optional<CostComparison> priceRun(const Gaps &gaps, const trace::Decision &decision) {
  const auto first =
      static_cast<std::size_t>(llvm::find(gaps.uses, gaps.first) - gaps.uses.begin());
  const auto last = static_cast<std::size_t>(llvm::find(gaps.uses, gaps.last) - gaps.uses.begin());
  if (first >= last || last >= gaps.uses.size() || gaps.weights.empty() ||
      gaps.weights.front().size() + 1 != gaps.uses.size())
    return std::nullopt;
  const unsigned copies = (first > 0 ? 1 : 0) + (last + 1 < gaps.uses.size() ? 1 : 0);
  CostComparison made{Yardstick::Estimate,
                      llvm::normalizeSpillWeight(
                          gaps.frequency * static_cast<float>(last - first + copies + 1),
                          static_cast<unsigned>(gaps.distances[last] - gaps.distances[first]) +
                              copies * SlotIndex::InstrDist,
                          1)};
  for (const auto &[candidate, weights] : llvm::zip(decision.candidates, gaps.weights)) {
    float heaviest = 0;
    for (std::size_t gap = first; gap < last; ++gap)
      heaviest = candidate.obstacle == trace::Hindrance::Call && gaps.holdsCall[gap]
                     ? HUGE_VALF
                     : std::max(heaviest, weights[gap]);
    if (std::isfinite(heaviest))
      made.offers.push_back({candidate.physical, heaviest});
  }
  return made;
}

} // namespace

// LLVM takes a share of the copies that a missed hint would leave.
CGLENS_PROBE(takeShare, "_ZN4llvm14BlockFrequencymLENS_17BranchProbabilityE",
             llvm::BlockFrequency *, llvm::BlockFrequency *cost, llvm::BranchProbability share) {
  takeShare(cost, share);
  if (Turn *turn = greedyTurn();
      turn != nullptr && std::exchange(turn->missedHint, false) && cost->getFrequency() != 0)
    turn->hintCost = Allocation::active()->relative(*cost);
  return cost;
}

CGLENS_PROBE(analyseRange, "_ZN4llvm13SplitAnalysis7analyzeEPKNS_12LiveIntervalE", void,
             void *analysis, const llvm::LiveInterval *range) {
  analyseRange(analysis, range);
  if (Turn *turn = greedyTurn()) {
    turn->missedHint = false;
    beginComparison(*turn);
  }
}

CGLENS_PROBE(prepareRegion, "_ZN4llvm14SpillPlacement7prepareERNS_9BitVectorE", void,
             void *placement, llvm::BitVector *bundles) {
  prepareRegion(placement, bundles);
  const Turn *turn = greedyTurn();
  if (turn == nullptr)
    return;
  auto *candidate = reinterpret_cast<GlobalSplitCandidate *>(
      reinterpret_cast<char *>(bundles) - (sizeof(GlobalSplitCandidate) - sizeof(llvm::BitVector)));
  if (candidate->physical == 0 ? candidate->cursor[0] != nullptr
                               : !Allocation::active()
                                      ->weigher->MF.getRegInfo()
                                      .getRegClass(turn->range->reg())
                                      ->contains(candidate->physical))
    return turnOff(Feature::Decisions, "LLVM " LLVM_VERSION_STRING " lays GlobalSplitCandidate out "
                                       "in a way that cglens does not know");
  splitting().candidate = candidate;
}

CGLENS_PROBE(constrainRegion,
             "_ZN4llvm14SpillPlacement14addConstraintsENS_8ArrayRefINS0_15BlockConstraintEEE", void,
             void *placement, llvm::ArrayRef<std::uint64_t> constraints) {
  if (greedyTurn() == nullptr || !splitting().repeating)
    constrainRegion(placement, constraints);
}

CGLENS_PROBE(seedRegion, "_ZN4llvm14SpillPlacement17scanActiveBundlesEv", bool, void *placement) {
  Turn *turn = greedyTurn();
  if (turn != nullptr && splitting().repeating)
    return true;
  const bool any = seedRegion(placement);
  if (turn == nullptr || !any || splitting().candidate->physical == 0)
    return any;
  const Allocation &allocation = *Allocation::active();
  Splitting &state = splitting();
  const llvm::SaveAndRestore scope(state.repeating, true);
  auto cursor = state.candidate->cursor;
  costWithinBlocks(allocation.allocator, &cursor, &state.withinBlocks);
  if (const float cost = allocation.relative(state.withinBlocks); cost >= state.best)
    addOffer(*turn, {trace::PhysicalRegister(state.candidate->physical), cost, true});
  return any;
}

CGLENS_PROBE(finishRegion, "_ZN4llvm14SpillPlacement6finishEv", bool, void *placement) {
  const bool perfect = finishRegion(placement);
  Turn *turn = greedyTurn();
  if (turn == nullptr || splitting().candidate->liveBundles.none())
    return perfect;
  const Allocation &allocation = *Allocation::active();
  const Splitting &state = splitting();
  trace::Offer offer{trace::PhysicalRegister(state.candidate->physical)};
  const AllocationOrder unused{};
  if (offer.physical != 0)
    offer.cost = allocation.relative(
        state.withinBlocks + costBetweenBlocks(allocation.allocator, state.candidate, &unused));
  // Rounding may have made it look too dear already.
  if (std::vector<CostComparison> &costs = turn->decision.costs;
      !state.comparison && !costs.empty())
    std::erase_if(costs.back().offers,
                  [&](const trace::Offer &one) { return one.physical == offer.physical; });
  addOffer(*turn, offer);
  return perfect;
}

CGLENS_PROBE(openPart, "_ZN4llvm11SplitEditor8openIntvEv", unsigned, void *editor) {
  if (greedyTurn() != nullptr)
    ++splitting().opened;
  return openPart(editor);
}

CGLENS_PROBE(enterPart, "_ZN4llvm11SplitEditor15enterIntvBeforeENS_9SlotIndexE", SlotIndex,
             void *editor, SlotIndex use) {
  if (greedyTurn() != nullptr)
    splitting().gaps.first = use;
  return enterPart(editor, use);
}

CGLENS_PROBE(leavePart, "_ZN4llvm11SplitEditor14leaveIntvAfterENS_9SlotIndexE", SlotIndex,
             void *editor, SlotIndex use) {
  if (greedyTurn() != nullptr)
    splitting().gaps.last = use;
  return leavePart(editor, use);
}

void beginSplitting(int mode) {
  constexpr int Partition = 0; // Only a local split leaves the copies where they fall.
  const Turn *turn = greedyTurn();
  if (turn == nullptr)
    return;
  const Allocation &allocation = *Allocation::active();
  Splitting &state = splitting();
  state.opened = 0;
  const Yardstick yardstick = state.comparison || turn->decision.costs.empty()
                                  ? Yardstick::BlockSplit
                                  : turn->decision.costs.back().yardstick;
  if (allocation.intervals().intervalIsInOneMBB(*turn->range) != nullptr)
    state.kind = mode == Partition ? SplitKind::Local : SplitKind::Instruction;
  else
    state.kind = yardstick == Yardstick::BrokenHint    ? SplitKind::Hint
                 : yardstick == Yardstick::CalleeSaved ? SplitKind::CalleeSaved
                                                       : SplitKind::Region;
  if (state.kind == SplitKind::Local)
    state.gaps = readGaps(allocation, *turn);
}

void describeSplit(trace::event::RegSplit &step, const llvm::LiveRangeEdit &edit,
                   llvm::ArrayRef<unsigned> intervals) {
  Turn *turn = greedyTurn();
  if (turn == nullptr)
    return;
  const Splitting &state = splitting();
  const bool inOneBlock = state.kind == SplitKind::Local || state.kind == SplitKind::Instruction;
  // A split by blocks opens its parts where no probe sees it.
  step.split = !inOneBlock && state.opened == 0 ? SplitKind::Block : state.kind;
  if (step.split == SplitKind::Local)
    if (std::optional<CostComparison> run = priceRun(state.gaps, turn->decision))
      turn->decision.costs.push_back(std::move(*run));
  step.decision = turn->decision;
  // The best register's part is opened first, if any was priced, and the compact region's next.
  const unsigned regions = inOneBlock ? 0 : state.opened;
  const bool anyPriced =
      regions > 0 && !turn->decision.costs.empty() &&
      std::ranges::any_of(turn->decision.costs.back().offers,
                          [](const trace::Offer &one) { return one.physical != 0; });
  for (const auto [reg, interval] : llvm::zip(edit.regs(), intervals))
    if (llvm::is_contained(step.registers, virtualOf(reg)))
      step.roles.push_back(interval == 0                ? PartRole::Remainder
                           : interval > regions         ? PartRole::Local
                           : interval == 1 && anyPriced ? PartRole::Region
                                                        : PartRole::Compact);
  if (step.roles.size() != step.registers.size())
    step.roles.clear();
}

} // namespace cglens::record
#else
namespace cglens::record {
void beginSplitting(int) {}
void describeSplit(trace::event::RegSplit &, const llvm::LiveRangeEdit &,
                   llvm::ArrayRef<unsigned>) {}
} // namespace cglens::record
#endif
