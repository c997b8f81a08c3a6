// How to probe a strategy of the machine scheduler that is derived from the generic ones. Every
// reason here is LLVM's own; only the two values that it compared are read again.
#pragma once

#include "engine/record/llvm_version.h"
#include "engine/record/probes/probe.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/hazards.h"
#include "engine/record/scheduling/machine_region.h"

#include <llvm/CodeGen/MachineScheduler.h>
#include <llvm/CodeGen/RegisterClassInfo.h>

namespace cglens::record::strategy {

using Base = llvm::GenericSchedulerBase;
using Candidate = Base::SchedCandidate;
using llvm::SchedBoundary;
using llvm::SUnit;
using trace::Obstacle;
using trace::Reason;

inline Reason reasonOf(Base::CandReason reason) {
  constexpr int Shift = static_cast<int>(Reason::PhysReg) - Base::PhysReg;
  static_assert(Base::TopPathReduce + Shift == static_cast<int>(Reason::TopPathReduce));
  if (reason == Base::NodeOrder)
    return Reason::NodeOrder;
  return reason >= Base::PhysReg && reason <= Base::TopPathReduce
             ? static_cast<Reason>(reason + Shift)
             : Reason::Unknown;
}

template <class Strategy>
std::int64_t valueOf(Reason reason, const Candidate &candidate, bool won, Strategy &strategy) {
  SUnit *unit = candidate.SU;
  switch (reason) {
  case Reason::PhysReg:
    return llvm::biasPhysReg(unit, candidate.AtTop);
  case Reason::RegExcess:
    return candidate.RPDelta.Excess.getUnitInc();
  case Reason::RegCritical:
    return candidate.RPDelta.CriticalMax.getUnitInc();
  case Reason::RegMax:
    return candidate.RPDelta.CurrentMax.getUnitInc();
  case Reason::Stall:
    return (candidate.AtTop ? strategy.Top : strategy.Bot).getLatencyStallCycles(unit);
  case Reason::Weak:
    return llvm::getWeakLeft(unit, candidate.AtTop);
  case Reason::ResourceReduce:
    return candidate.ResDelta.CritResources;
  case Reason::ResourceDemand:
    return candidate.ResDelta.DemandedResources;
  case Reason::BotHeightReduce:
  case Reason::TopPathReduce:
    return unit->Height;
  case Reason::BotPathReduce:
  case Reason::TopDepthReduce:
    return unit->Depth;
  case Reason::NodeOrder:
    return unit->NodeNum;
  default:
    return won ? 1 : 0;
  }
}

struct Comparing {
  bool underWay = false; ///< One strategy's comparison may call another's.
};

template <class Strategy, class Compare>
bool compare(Strategy &strategy, Candidate &holder, Candidate &challenger, Compare real) {
  MachineRegion *region = MachineRegion::active();
  if (region == nullptr || region->state<Comparing>().underWay || !holder.isValid())
    return real();
  // LLVM only ever lowers the holder's reason, which would hide this one behind an earlier one.
  const Base::CandReason earlier = std::exchange(holder.Reason, version::WeakestReason);
  region->state<Comparing>().underWay = true;
  const bool taken = real();
  region->state<Comparing>().underWay = false;
  const Base::CandReason held = holder.Reason;
  holder.Reason = std::min(earlier, held);

  const Candidate &winner = taken ? challenger : holder;
  const Candidate &loser = taken ? holder : challenger;
  Reason reason = reasonOf(taken ? challenger.Reason : held);
  if (!taken && held == version::WeakestReason)
    reason = holder.AtTop == challenger.AtTop ? Reason::NodeOrder : Reason::BottomFirst;
  region->pick().comparisons.push_back({numberOf(*winner.SU), numberOf(*loser.SU), reason,
                                        valueOf(reason, winner, true, strategy),
                                        valueOf(reason, loser, false, strategy)});
  return taken;
}

inline std::optional<trace::Pressure> pressureOf(llvm::ScheduleDAGInstrs &dag, bool topDown) {
  const auto *live = ifKindOf<const llvm::ScheduleDAGMILive>(dag);
  if (live == nullptr || !live->isTrackingPressure())
    return std::nullopt;
  return tightest(
      (topDown ? live->getTopRPTracker() : live->getBotRPTracker()).getRegSetPressureAtPos(),
      [&](unsigned set) {
        // LLVM takes the reserved registers off the target's limit. Where the target has done so
        // already, as AMDGPU has, that wraps round.
        const unsigned limit = live->RegClassInfo->getRegPressureSetLimit(set);
        return limit <= INT_MAX ? limit : dag.TRI->getRegPressureSetLimit(dag.MF, set);
      },
      [&](unsigned set) { return dag.TRI->getRegPressureSetName(set); });
}

template <class Strategy, class Pick>
SUnit *pickWith(Strategy &strategy, const bool *topDown, Pick real) {
  MachineRegion *region = MachineRegion::active();
  if (region == nullptr)
    return real();
  region->open(DynamicClass(strategy));
  region->noteMoves();
  const std::array began{strategy.Bot.getCurrCycle(), strategy.Top.getCurrCycle()};
  SUnit *unit = real();
  if (unit == nullptr)
    return nullptr;

  SchedBoundary &zone = *topDown ? strategy.Top : strategy.Bot;
  const auto readyCycle = [&](const SUnit *one) {
    return *topDown ? one->TopReadyCycle : one->BotReadyCycle;
  };
  const bool inOrder = zone.SchedModel->getMicroOpBufferSize() <= 1 || unit->isUnbuffered;
  const unsigned cycle = std::max(zone.getCurrCycle(), inOrder ? readyCycle(unit) : 0);

  trace::event::SchedPick &pick = region->pick();
  pick.ready = numbersOf(zone.Available.elements());
  pick.ready.push_back(numberOf(*unit));
  for (SUnit *other : zone.Pending.elements())
    if (readyCycle(other) > zone.getCurrCycle())
      pick.pending.push_back({numberOf(*other), Obstacle::Latency, readyCycle(other)});
    else
      pick.pending.push_back({numberOf(*other),
                              Obstacle::Hazard,
                              readyCycle(other),
                              {},
                              resourceBarring(*other, zone)});
  if (const unsigned from = began[*topDown ? 1 : 0]; cycle > from)
    pick.stall = {cycle - from, readyCycle(unit) >= cycle ? Obstacle::Latency : Obstacle::Hazard};
  pick.pressure = pressureOf(region->dag(), *topDown);

  const auto won =
      std::find_if(pick.comparisons.rbegin(), pick.comparisons.rend(),
                   [&](const trace::Comparison &one) { return one.winner == unit->NodeNum; });
  pick.reason = won != pick.comparisons.rend() ? won->reason
                : pick.ready.size() == 1       ? Reason::OnlyReady
                                               : Reason::Unknown;
  region->writePick(*unit, *topDown, cycle,
                    pick.reason == Reason::Unknown ? trace::Sighting::Derived
                                                   : trace::Sighting::Seen);
  return unit;
}

} // namespace cglens::record::strategy

// Each takes the name of a class, as its symbols spell it.
#define CGLENS_PICK_PROBE(name, symbol, Strategy)                                                  \
  CGLENS_PROBE(name, "_ZN4llvm" symbol "8pickNodeERb", llvm::SUnit *,                              \
               std::add_pointer_t<Strategy> self, bool *topDown) {                                 \
    return strategy::pickWith(*self, topDown, [&] { return name(self, topDown); });                \
  }

#define CGLENS_PRE_RA_PROBE(name, symbol)                                                          \
  CGLENS_PROBE(                                                                                    \
      name,                                                                                        \
      "_ZNK4llvm" symbol                                                                           \
      "12tryCandidateERNS_20GenericSchedulerBase14SchedCandidateES3_PNS_13SchedBoundaryE",         \
      bool, llvm::GenericScheduler *self, strategy::Candidate *holder,                             \
      strategy::Candidate *challenger, llvm::SchedBoundary *zone) {                                \
    return strategy::compare(*self, *holder, *challenger,                                          \
                             [&] { return name(self, holder, challenger, zone); });                \
  }

#define CGLENS_POST_RA_PROBE(name, symbol)                                                         \
  CGLENS_PROBE(name,                                                                               \
               "_ZN4llvm" symbol "12tryCandidateERNS_20GenericSchedulerBase14SchedCandidateES3_",  \
               bool, llvm::PostGenericScheduler *self, strategy::Candidate *holder,                \
               strategy::Candidate *challenger) {                                                  \
    return strategy::compare(*self, *holder, *challenger,                                          \
                             [&] { return name(self, holder, challenger); });                      \
  }
