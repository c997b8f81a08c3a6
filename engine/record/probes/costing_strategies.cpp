// The strategies that give each ready unit a cost: Hexagon's, and SystemZ's after allocation. The
// costs are seen. The comparisons are inlined, so they are derived from the costs.
#include "engine/record/probes/probe.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/duel.h"
#include "engine/record/scheduling/machine_region.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/CodeGen/VLIWMachineScheduler.h>

namespace cglens::record {
namespace {

using llvm::SUnit;
using trace::Obstacle;
using trace::Reason;

/// Of the pick under way, in the order in which LLVM asked. Hexagon has a set for each direction,
/// and SystemZ one for each kind of cost.
std::array<llvm::MapVector<SUnit *, int>, 2> costs;

llvm::SmallVector<SUnit *> costed(std::size_t set) {
  return llvm::to_vector(llvm::make_first_range(costs[set]));
}

} // namespace

CGLENS_PROBE(
    costHexagon,
    "_ZN4llvm30HexagonConvergingVLIWScheduler14SchedulingCostERNS_10ReadyQueueEPNS_5SUnitERNS_"
    "23ConvergingVLIWScheduler14SchedCandidateERNS_16RegPressureDeltaEb",
    int, void *strategy, llvm::ReadyQueue *queue, SUnit *unit, void *candidate, void *delta,
    bool verbose) {
  const bool topDown = queue->getID() == llvm::ConvergingVLIWScheduler::TopQID;
  return costs[topDown ? 1 : 0][unit] =
             costHexagon(strategy, queue, unit, candidate, delta, verbose);
}

CGLENS_PROBE(pickVliw, "_ZN4llvm23ConvergingVLIWScheduler8pickNodeERb", SUnit *,
             llvm::ConvergingVLIWScheduler *strategy, bool *topDown) {
  costs = {};
  MachineRegion *region = MachineRegion::active();
  if (region != nullptr)
    region->open(typeid(*strategy));
  const std::array began{strategy->Bot.CurrCycle, strategy->Top.CurrCycle};
  SUnit *unit = pickVliw(strategy, topDown);
  if (region == nullptr || unit == nullptr)
    return unit;

  const std::size_t side = *topDown ? 1 : 0;
  auto &zone = *topDown ? strategy->Top : strategy->Bot;
  const auto readyCycle = [&](const SUnit *one) {
    return *topDown ? one->TopReadyCycle : one->BotReadyCycle;
  };
  trace::event::SchedPick &pick = region->pick();
  pick.ready = numbersOf(zone.Available.elements());
  pick.ready.push_back(unit->NodeNum);
  for (const SUnit *other : zone.Pending.elements())
    pick.pending.push_back(
        {other->NodeNum, readyCycle(other) > zone.CurrCycle ? Obstacle::Latency : Obstacle::Hazard,
         readyCycle(other)});
  if (zone.CurrCycle > began[side])
    pick.stall = {zone.CurrCycle - began[side],
                  readyCycle(unit) >= zone.CurrCycle ? Obstacle::Latency : Obstacle::Hazard};
  if (costs[side].contains(unit))
    deriveChoice(pick, costed(side), *unit, [&](Duel &duel) {
      duel.higher(Reason::Cost, [&](SUnit &one) { return costs[side][&one]; })
          .lower(Reason::Weak, [&](const SUnit &one) { return llvm::getWeakLeft(&one, *topDown); });
      if (*topDown)
        duel.lower(Reason::NodeOrder, &SUnit::NodeNum);
      else
        duel.higher(Reason::NodeOrder, &SUnit::NodeNum);
    });
  else if (pick.ready.size() == 1)
    pick.reason = Reason::OnlyReady;
  region->writePick(*unit, *topDown, zone.CurrCycle, sightingOfDerived(pick));
  return unit;
}

CGLENS_PROBE(costGrouping, "_ZNK4llvm23SystemZHazardRecognizer12groupingCostEPNS_5SUnitE", int,
             const void *recognizer, SUnit *unit) {
  return costs[0][unit] = costGrouping(recognizer, unit);
}

CGLENS_PROBE(costResources, "_ZN4llvm23SystemZHazardRecognizer13resourcesCostEPNS_5SUnitE", int,
             void *recognizer, SUnit *unit) {
  return costs[1][unit] = costResources(recognizer, unit);
}

CGLENS_PROBE(pickSystemZ, "_ZN4llvm26SystemZPostRASchedStrategy8pickNodeERb", SUnit *,
             llvm::MachineSchedStrategy *strategy, bool *topDown) {
  costs = {};
  MachineRegion *region = MachineRegion::active();
  if (region != nullptr)
    region->open(typeid(*strategy), /*countsCycles=*/false);
  SUnit *unit = pickSystemZ(strategy, topDown);
  if (region == nullptr || unit == nullptr)
    return unit;

  trace::event::SchedPick &pick = region->pick();
  for (const SUnit &other : region->dag().SUnits)
    if (other.NumPredsLeft == 0 && !other.isScheduled)
      pick.ready.push_back(other.NodeNum);
  if (!costs[0].empty())
    deriveChoice(pick, costed(0), *unit, [&](Duel &duel) {
      duel.lower(Reason::Grouping, [&](SUnit &one) { return costs[0][&one]; })
          .lower(Reason::ResourceReduce, [&](SUnit &one) { return costs[1][&one]; })
          .higher(Reason::CriticalPath, &SUnit::Height)
          .lower(Reason::NodeOrder, &SUnit::NodeNum);
    });
  if (pick.ready.size() == 1)
    pick.reason = Reason::OnlyReady;
  else if (pick.reason == Reason::OnlyReady) // LLVM stops at the first unit that costs nothing.
    pick.reason = Reason::CriticalPath;
  region->writePick(*unit, /*topDown=*/true, region->pickCount(), sightingOfDerived(pick));
  return unit;
}

} // namespace cglens::record
