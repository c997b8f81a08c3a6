// Why an eviction is allowed or refused.
//
// LLVM's advisor answers only with a register. So its rules are repeated here on its own tables,
// and are believed only where they come to the same answer.
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/registers/decisions/obstacles.h"

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/CodeGen/RegAllocEvictionAdvisor.h>
#include <llvm/CodeGen/RegisterClassInfo.h>
#include <llvm/Support/SaveAndRestore.h>

namespace llvm {
// NOLINTNEXTLINE(readability-identifier-naming): it is LLVM's.
extern cl::opt<unsigned> EvictInterferenceCutoff;
} // namespace llvm

namespace cglens::record {
namespace {

using Advisor = llvm::RegAllocEvictionAdvisor;
using llvm::EvictionCost;
using llvm::LiveInterval;
using trace::EvictionRule;

struct Ruling {
  EvictionRule rule = EvictionRule::NotAsked;
  const LiveInterval *holder = nullptr;
  EvictionCost cost;
};

class Judge {
public:
  Judge(const Allocation &allocation, const Advisor &advisor, const LiveInterval &seeker,
        const llvm::SmallVirtRegSet &pinned)
      : allocation_(allocation), advisor_(advisor), seeker_(seeker), pinned_(pinned) {}

  unsigned copyCostOf(const LiveInterval &range) const {
    return advisor_.MRI->getRegClass(range.reg())->getCopyCost();
  }

  /// `bound` is what it must cost less than, and `ifDearer` the rule for one that does not.
  Ruling rule(llvm::MCRegister physical, bool isHint, EvictionCost bound,
              EvictionRule ifDearer) const {
    const unsigned most = llvm::EvictInterferenceCutoff;
    Ruling whole{EvictionRule::Lighter};
    for (const llvm::MCRegUnit unit : advisor_.TRI->regunits(physical)) {
      const auto holders = holdersOf(allocation_, seeker_, unit, most);
      if (holders.size() >= most)
        return {EvictionRule::TooMany};
      for (const LiveInterval *holder : llvm::reverse(holders)) {
        EvictionRule own = ruleOn(*holder, isHint, whole.cost);
        if (allows(own) && whole.cost >= bound)
          own = ifDearer;
        else if (allows(own) && own != EvictionRule::Urgent && !bound.isMax() &&
                 isStuckInBlock(*holder, physical))
          own = EvictionRule::Local;
        if (!allows(own))
          return {own, holder, whole.cost};
        if (whole.holder == nullptr || holder->weight() > whole.holder->weight())
          whole.rule = own, whole.holder = holder;
      }
    }
    return whole;
  }

private:
  const GreedyMembers::ExtraInfo &extra() const { return *allocation_.greedy->extra; }

  /// Adds what evicting it would cost.
  EvictionRule ruleOn(const LiveInterval &holder, bool isHint, EvictionCost &cost) const {
    const auto choicesOf = [&](const LiveInterval &range) {
      return advisor_.RegClassInfo.getNumAllocatableRegs(advisor_.MRI->getRegClass(range.reg()));
    };
    const auto [stage, cascade] = extra().ranges[holder.reg()];
    const unsigned own = extra().ranges[seeker_.reg()].cascade != 0
                             ? extra().ranges[seeker_.reg()].cascade
                             : extra().nextCascade;
    const bool urgent =
        !seeker_.isSpillable() && (holder.isSpillable() || choicesOf(seeker_) < choicesOf(holder));
    const bool hasItsHint = advisor_.VRM->hasPreferredPhys(holder.reg());
    const bool lighter = holder.weight() < seeker_.weight();
    const bool forHint = isHint && !hasItsHint && stage < llvm::RS_Spill;
    if (pinned_.contains(holder.reg()))
      return EvictionRule::Pinned;
    if (stage == llvm::RS_Done)
      return EvictionRule::SpillProduct;
    // Where two rules refuse, the weight is the one that says more.
    if (!urgent && !lighter && !forHint)
      return EvictionRule::Heavier;
    if (own == cascade || (own < cascade && !urgent))
      return EvictionRule::Cascade;
    constexpr unsigned CascadePenalty = 10;
    cost.BrokenHints +=
        ((own < cascade ? CascadePenalty : 0) + (hasItsHint ? 1 : 0)) * copyCostOf(holder);
    cost.MaxWeight = std::max(cost.MaxWeight, holder.weight());
    return urgent ? EvictionRule::Urgent : lighter ? EvictionRule::Lighter : EvictionRule::ForHint;
  }

  bool isStuckInBlock(const LiveInterval &holder, llvm::MCRegister physical) const {
    return (seeker_.empty() || advisor_.LIS->intervalIsInOneMBB(seeker_) != nullptr) &&
           advisor_.LIS->intervalIsInOneMBB(holder) != nullptr &&
           !(advisor_.EnableLocalReassign && advisor_.canReassign(holder, physical));
  }

  const Allocation &allocation_;
  const Advisor &advisor_;
  const LiveInterval &seeker_;
  const llvm::SmallVirtRegSet &pinned_;
};

void write(trace::Candidate &candidate, const Ruling &ruling) {
  candidate.rule = ruling.rule;
  candidate.ruledBy =
      ruling.holder != nullptr ? std::optional(virtualOf(ruling.holder->reg())) : std::nullopt;
  candidate.brokenHints = ruling.cost.BrokenHints;
}

bool isDefault(const Advisor &advisor) {
  return ifKindOf<const llvm::DefaultEvictionAdvisor>(advisor) != nullptr;
}

/// Rules on each register in LLVM's way, and gives the one that this comes to.
trace::PhysicalRegister search(const Judge &judge, const Advisor &advisor, Turn &turn,
                               std::uint8_t dearest) {
  const bool forCheaper = dearest != UINT8_MAX;
  EvictionCost bound;
  if (forCheaper)
    bound.MaxWeight = turn.range->weight();
  else
    bound.setMax();
  trace::Candidate *best = nullptr;
  for (trace::Candidate &one : turn.decision.candidates) {
    if (one.obstacle > trace::Hindrance::Range)
      continue;
    if (!advisor.canAllocatePhysReg(dearest, llvm::MCRegister(one.physical))) {
      if (one.rule == EvictionRule::NotAsked)
        one.rule = EvictionRule::NoCheaper;
      continue;
    }
    Ruling ruling =
        judge.rule(llvm::MCRegister(one.physical), false, bound, EvictionRule::Costlier);
    if (ruling.rule == EvictionRule::Costlier && best == nullptr)
      ruling.rule = EvictionRule::BreaksHint;
    if (one.obstacle == trace::Hindrance::Range || ruling.holder != nullptr)
      write(one, ruling);
    if (!allows(ruling.rule))
      continue;
    best = &one;
    bound = ruling.cost;
    if (llvm::is_contained(turn.decision.hints, one.physical))
      break;
  }
  return best != nullptr ? best->physical : trace::PhysicalRegister();
}

} // namespace

CGLENS_VIRTUAL_PROBE(mayEvictForHint, Decisions, &Advisor::canEvictHintInterference, bool,
                     const Advisor *advisor, const LiveInterval *range, llvm::MCRegister physical,
                     const llvm::SmallVirtRegSet *pinned) {
  Allocation *allocation = Allocation::active();
  Turn *turn = allocation != nullptr ? allocation->turnOf(range) : nullptr;
  if (turn == nullptr)
    return mayEvictForHint(advisor, range, physical, pinned);
  const llvm::SaveAndRestore scope(allocation->advising, true);
  const bool allowed = mayEvictForHint(advisor, range, physical, pinned);
  const trace::PhysicalRegister hint(physical.id());
  turn->evicting = allowed ? hint : trace::PhysicalRegister();
  turn->missedHint = !allowed;
  trace::Candidate *candidate = turn->candidate(hint);
  if (candidate == nullptr || candidate->obstacle != trace::Hindrance::Range)
    return allowed;
  const Judge judge(*allocation, *advisor, *range, *pinned);
  EvictionCost bound;
  bound.BrokenHints = judge.copyCostOf(*range);
  const Ruling ruling = judge.rule(physical, true, bound, EvictionRule::BreaksHint);
  write(*candidate, isDefault(*advisor) && allows(ruling.rule) == allowed
                        ? ruling
                        : Ruling{EvictionRule::Unknown});
  return allowed;
}

CGLENS_VIRTUAL_PROBE(findEviction, Decisions, &Advisor::tryFindEvictionCandidate, llvm::MCRegister,
                     const Advisor *advisor, const LiveInterval *range, const void *order,
                     std::uint8_t dearest, const llvm::SmallVirtRegSet *pinned) {
  Allocation *allocation = Allocation::active();
  Turn *turn = allocation != nullptr ? allocation->turnOf(range) : nullptr;
  if (turn == nullptr)
    return findEviction(advisor, range, order, dearest, pinned);
  const llvm::SaveAndRestore scope(allocation->advising, true);
  const llvm::MCRegister chosen = findEviction(advisor, range, order, dearest, pinned);
  turn->evicting = trace::PhysicalRegister(chosen.id());
  const Judge judge(*allocation, *advisor, *range, *pinned);
  if (!isDefault(*advisor) || search(judge, *advisor, *turn, dearest) != turn->evicting)
    for (trace::Candidate &one : turn->decision.candidates)
      write(one, {one.obstacle == trace::Hindrance::Range ? EvictionRule::Unknown
                                                          : EvictionRule::NotAsked});
  return chosen;
}

void probeEvictionAdvisor(const Advisor &advisor) {
  mayEvictForHint.attach(advisor);
  findEviction.attach(advisor);
}

} // namespace cglens::record
#else
namespace cglens::record {
void probeEvictionAdvisor(const llvm::RegAllocEvictionAdvisor &) {}
} // namespace cglens::record
#endif
