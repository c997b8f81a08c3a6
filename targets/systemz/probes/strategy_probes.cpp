// SystemZ's strategy after allocation, which gives each ready unit two costs. The costs are seen.
// The comparisons are inlined, so they are derived from the costs.
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/duel.h"
#include "engine/record/scheduling/machine_region.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/CodeGen/MachineScheduler.h>

namespace cglens::record {
namespace {

using llvm::SUnit;
using trace::Reason;

/// Of the pick under way, in the order in which LLVM asked.
struct Costs {
  llvm::MapVector<SUnit *, int> grouping;
  llvm::MapVector<SUnit *, int> resources;
};

} // namespace

CGLENS_PROBE(costGrouping, "_ZNK4llvm23SystemZHazardRecognizer12groupingCostEPNS_5SUnitE", int,
             const void *recognizer, SUnit *unit) {
  const int cost = costGrouping(recognizer, unit);
  if (auto *costs = Recording::state<Costs>())
    costs->grouping[unit] = cost;
  return cost;
}

CGLENS_PROBE(costResources, "_ZN4llvm23SystemZHazardRecognizer13resourcesCostEPNS_5SUnitE", int,
             void *recognizer, SUnit *unit) {
  const int cost = costResources(recognizer, unit);
  if (auto *costs = Recording::state<Costs>())
    costs->resources[unit] = cost;
  return cost;
}

CGLENS_PROBE(pickSystemZ, "_ZN4llvm26SystemZPostRASchedStrategy8pickNodeERb", SUnit *,
             llvm::MachineSchedStrategy *strategy, bool *topDown) {
  MachineRegion *region = MachineRegion::active();
  if (region == nullptr)
    return pickSystemZ(strategy, topDown);
  Costs &costs = region->state<Costs>() = {};
  region->open(DynamicClass(*strategy), /*countsCycles=*/false);
  SUnit *unit = pickSystemZ(strategy, topDown);
  if (unit == nullptr)
    return unit;

  trace::event::SchedPick &pick = region->pick();
  for (const SUnit &other : region->dag().SUnits)
    if (other.NumPredsLeft == 0 && !other.isScheduled)
      pick.ready.push_back(numberOf(other));
  if (!costs.grouping.empty())
    deriveChoice(
        pick, llvm::to_vector(llvm::make_first_range(costs.grouping)), *unit, [&](Duel &duel) {
          duel.lower(Reason::Grouping, [&](SUnit &one) { return costs.grouping[&one]; })
              .lower(Reason::ResourceReduce, [&](SUnit &one) { return costs.resources[&one]; })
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
