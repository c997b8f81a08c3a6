// Both ends of a region of machine instructions, and the list scheduler of post-RA-sched.
#include "engine/record/probes/machine_edit.h"
#include "engine/record/scheduling/dag_recording.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/duel.h"
#include "engine/record/scheduling/machine_region.h"

namespace cglens::record {
namespace {

using llvm::SUnit;
using trace::Obstacle;
using trace::Reason;

/// The unit that post-RA-sched last took from its queue. Unless a hazard stops it, it is the pick.
const SUnit *popped = nullptr;
const PostRAQueues *poppedFrom = nullptr;

void postRaPicked(MachineRegion &region, const SUnit &unit, unsigned cycle) {
  trace::event::SchedPick &pick = region.pick();
  // A unit that a hazard stopped in an earlier cycle has had another turn since.
  std::erase_if(pick.pending, [&](const trace::Waiting &one) {
    return llvm::is_contained(pick.ready, one.unit);
  });
  for (const SUnit *other : poppedFrom->pending)
    pick.pending.push_back({other->NodeNum, Obstacle::Latency, other->Depth});
  pick.stall = {cycle, unit.Depth >= cycle ? Obstacle::Latency : Obstacle::Hazard};
  if (std::exchange(popped, nullptr) != &unit)
    pick.reason = Reason::Unknown;
  region.writePick(unit, /*topDown=*/true, cycle, sightingOfDerived(pick));
}

} // namespace

CGLENS_PROBE(
    buildGraph,
    "_ZN4llvm17ScheduleDAGInstrs15buildSchedGraphEPNS_9AAResultsEPNS_18RegPressureTrackerEPNS_"
    "13PressureDiffsEPNS_13LiveIntervalsEb",
    void, llvm::ScheduleDAGInstrs *dag, void *aliases, void *tracker, void *differences,
    void *intervals, bool lanes) {
  FunctionRecording *function = Recording::editing(&dag->MF);
  MachineRegion::replace(function != nullptr ? std::make_unique<MachineRegion>(*function, *dag)
                                             : nullptr);
  popped = nullptr;
  buildGraph(dag, aliases, tracker, differences, intervals, lanes);
}

CGLENS_PROBE(finishBlock, "_ZN4llvm17ScheduleDAGInstrs11finishBlockEv", void,
             llvm::ScheduleDAGInstrs *dag) {
  MachineRegion::replace(nullptr);
  finishBlock(dag);
}

CGLENS_PROBE(timeOperand,
             "_ZNK4llvm16TargetSchedModel21computeOperandLatencyEPKNS_12MachineInstrEjS3_j",
             unsigned, const void *model, const llvm::MachineInstr *def, unsigned defIndex,
             const llvm::MachineInstr *use, unsigned useIndex) {
  const unsigned latency = timeOperand(model, def, defIndex, use, useIndex);
  if (MachineRegion *region = MachineRegion::active())
    region->operandTimed(def, use, latency);
  return latency;
}

CGLENS_PROBE(popByLatency, "_ZN4llvm20LatencyPriorityQueue3popEv", SUnit *,
             llvm::LatencyPriorityQueue *queue) {
  MachineRegion *region = MachineRegion::active();
  if (region == nullptr || queue->empty())
    return popByLatency(queue);
  region->open(typeid(*queue));
  region->expectNoOps();
  const std::vector<SUnit *> candidates = queue->Queue;
  SUnit *unit = popByLatency(queue);
  trace::event::SchedPick &pick = region->pick();
  if (popped != nullptr &&
      !llvm::is_contained(pick.pending, trace::Waiting{popped->NodeNum, Obstacle::Hazard}))
    pick.pending.push_back({popped->NodeNum, Obstacle::Hazard});
  deriveChoice(pick, candidates, *unit, [&](Duel &duel) {
    duel.higher(Reason::ScheduleHigh, [](const SUnit &one) { return one.isScheduleHigh; })
        .higher(Reason::CriticalPath, &SUnit::getHeight)
        .higher(Reason::Unblocks,
                [&](const SUnit &one) { return queue->getNumSolelyBlockNodes(one.NodeNum); })
        .lower(Reason::NodeOrder, &SUnit::NodeNum);
  });
  pick.ready = numbersOf(candidates);
  poppedFrom = reinterpret_cast<const PostRAQueues *>(queue);
  popped = unit;
  return unit;
}

// Only the two top-down list schedulers raise a depth, and both do as they pick.
CGLENS_PROBE(raiseDepth, "_ZN4llvm5SUnit17setDepthToAtLeastEj", void, SUnit *unit, unsigned cycle) {
  if (const auto &dag = DagRecording::active(); dag && dag->region() != nullptr)
    dag->region()->unitRaised(*unit, cycle, /*topDown=*/true);
  else if (MachineRegion *region = MachineRegion::active(); region != nullptr && popped != nullptr)
    postRaPicked(*region, *unit, cycle);
  raiseDepth(unit, cycle);
}

} // namespace cglens::record
