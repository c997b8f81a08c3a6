// Hexagon's strategy, which gives each ready unit a cost. The costs are seen. The comparisons are
// inlined, so they are derived from the costs.
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"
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

/// Of the pick under way, in the order in which LLVM asked: from the bottom, and from the top.
struct Costs {
  std::array<llvm::MapVector<SUnit *, int>, 2> bySide;
};

} // namespace

CGLENS_PROBE(
    costHexagon,
    "_ZN4llvm30HexagonConvergingVLIWScheduler14SchedulingCostERNS_10ReadyQueueEPNS_5SUnitERNS_"
    "23ConvergingVLIWScheduler14SchedCandidateERNS_16RegPressureDeltaEb",
    int, void *strategy, llvm::ReadyQueue *queue, SUnit *unit, void *candidate, void *delta,
    bool verbose) {
  const bool topDown = queue->getID() == llvm::ConvergingVLIWScheduler::TopQID;
  const int cost = costHexagon(strategy, queue, unit, candidate, delta, verbose);
  if (auto *costs = Recording::state<Costs>())
    costs->bySide[topDown ? 1 : 0][unit] = cost;
  return cost;
}

CGLENS_PROBE(pickVliw, "_ZN4llvm23ConvergingVLIWScheduler8pickNodeERb", SUnit *,
             llvm::ConvergingVLIWScheduler *strategy, bool *topDown) {
  MachineRegion *region = MachineRegion::active();
  if (region == nullptr)
    return pickVliw(strategy, topDown);
  auto &costs = (region->state<Costs>() = {}).bySide;
  region->open(DynamicClass(*strategy));
  const std::array began{strategy->Bot.CurrCycle, strategy->Top.CurrCycle};
  SUnit *unit = pickVliw(strategy, topDown);
  if (unit == nullptr)
    return unit;

  const std::size_t side = *topDown ? 1 : 0;
  auto &zone = *topDown ? strategy->Top : strategy->Bot;
  const auto readyCycle = [&](const SUnit *one) {
    return *topDown ? one->TopReadyCycle : one->BotReadyCycle;
  };
  trace::event::SchedPick &pick = region->pick();
  pick.ready = numbersOf(zone.Available.elements());
  pick.ready.push_back(numberOf(*unit));
  for (const SUnit *other : zone.Pending.elements())
    pick.pending.push_back(
        {numberOf(*other),
         readyCycle(other) > zone.CurrCycle ? Obstacle::Latency : Obstacle::Hazard,
         readyCycle(other)});
  if (zone.CurrCycle > began[side])
    pick.stall = {zone.CurrCycle - began[side],
                  readyCycle(unit) >= zone.CurrCycle ? Obstacle::Latency : Obstacle::Hazard};
  if (costs[side].contains(unit))
    deriveChoice(pick, llvm::to_vector(llvm::make_first_range(costs[side])), *unit,
                 [&](Duel &duel) {
                   duel.higher(Reason::Cost, [&](SUnit &one) { return costs[side][&one]; })
                       .lower(Reason::Weak,
                              [&](const SUnit &one) { return llvm::getWeakLeft(&one, *topDown); });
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

} // namespace cglens::record
