// Both ends of a region of machine instructions, and the list scheduler of post-RA-sched.
#include "engine/record/probes/features.h"
#include "engine/record/probes/machine_edit.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/duel.h"
#include "engine/record/scheduling/forced_order.h"
#include "engine/record/scheduling/machine_region.h"
#include "engine/record/scheduling/pipelining/swing_probes.h"
#include "engine/record/selection/dag_recording.h"

namespace cglens::record {
namespace {

using llvm::SUnit;
using trace::Obstacle;
using trace::Reason;

struct PostRaState {
  /// The unit that post-RA-sched last took from its queue. Unless a hazard stops it, it is the
  /// pick.
  const SUnit *popped = nullptr;
  const llvm::LatencyPriorityQueue *queue = nullptr;
  bool layoutIsProven = false;
};

// LLVM makes this scheduler only inside its pass, so its layout cannot be checked at start-up. The
// list is held against what the units say of themselves, until the two have agreed on some unit.
llvm::ArrayRef<SUnit *> pendingUnits(MachineRegion &region, PostRaState &state) {
  if (!isOn(Feature::PostRaPending))
    return {};
  const auto &queues = *reinterpret_cast<const PostRAQueues *>(
      reinterpret_cast<const char *>(state.queue) +
      (state.layoutIsProven ? 0 : skewOf(Feature::PostRaPending)));
  if (state.layoutIsProven)
    return queues.pending;
  std::vector<const SUnit *> expected;
  for (const SUnit &unit : region.dag().SUnits)
    if (unit.NumPredsLeft == 0 && !unit.isAvailable && !unit.isScheduled)
      expected.push_back(&unit);
  if (queues.pending.size() != expected.size() ||
      !std::ranges::is_permutation(queues.pending, expected)) {
    turnOff(Feature::PostRaPending,
            "LLVM " LLVM_VERSION_STRING
            " lays SchedulePostRATDList out in a way that cglens does not know");
    return {};
  }
  state.layoutIsProven = !expected.empty();
  return queues.pending;
}

void postRaPicked(MachineRegion &region, const SUnit &unit, unsigned cycle) {
  auto &state = region.state<PostRaState>();
  trace::event::SchedPick &pick = region.pick();
  // A unit that a hazard stopped in an earlier cycle has had another turn since.
  std::erase_if(pick.pending, [&](const trace::Waiting &one) {
    return llvm::is_contained(pick.ready, one.unit);
  });
  for (const SUnit *other : pendingUnits(region, state))
    pick.pending.push_back({numberOf(*other), Obstacle::Latency, other->Depth});
  pick.stall = {cycle, unit.Depth >= cycle ? Obstacle::Latency : Obstacle::Hazard};
  if (std::exchange(state.popped, nullptr) != &unit)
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
  if (function != nullptr) {
    MachineRegion::begin(*function, *dag);
    function->state<PostRaState>().popped = nullptr;
    probeMutations(*dag);
    probeLoop(*function, *dag);
  }
  buildGraph(dag, aliases, tracker, differences, intervals, lanes);
  if (function == nullptr)
    return;
  if (const auto &order = Recording::active()->experiment().order)
    tieInOrder(*function, *dag, *order);
}

CGLENS_PROBE(finishBlock, "_ZN4llvm17ScheduleDAGInstrs11finishBlockEv", void,
             llvm::ScheduleDAGInstrs *dag) {
  if (FunctionRecording *function = Recording::editing(&dag->MF))
    MachineRegion::end(*function);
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
  region->open(DynamicClass(*queue));
  region->expectNoOps();
  const std::vector<SUnit *> candidates = queue->Queue;
  SUnit *unit = popByLatency(queue);
  trace::event::SchedPick &pick = region->pick();
  auto &state = region->state<PostRaState>();
  const SUnit *popped = std::exchange(state.popped, unit);
  if (popped != nullptr &&
      !llvm::is_contained(pick.pending, trace::Waiting{numberOf(*popped), Obstacle::Hazard}))
    pick.pending.push_back({numberOf(*popped), Obstacle::Hazard});
  deriveChoice(pick, candidates, *unit, [&](Duel &duel) {
    duel.higher(Reason::ScheduleHigh, [](const SUnit &one) { return one.isScheduleHigh; })
        .higher(Reason::CriticalPath, &SUnit::getHeight)
        .higher(Reason::Unblocks,
                [&](const SUnit &one) { return queue->getNumSolelyBlockNodes(one.NodeNum); })
        .lower(Reason::NodeOrder, &SUnit::NodeNum);
  });
  pick.ready = numbersOf(candidates);
  state.queue = queue;
  return unit;
}

// Only the two top-down list schedulers raise a depth, and both do as they pick.
CGLENS_PROBE(raiseDepth, "_ZN4llvm5SUnit17setDepthToAtLeastEj", void, SUnit *unit, unsigned cycle) {
  if (DagRecording *dag = DagRecording::active(); dag != nullptr && dag->region() != nullptr)
    dag->region()->unitRaised(*unit, cycle, /*topDown=*/true);
  else if (MachineRegion *region = MachineRegion::active();
           region != nullptr && region->state<PostRaState>().popped != nullptr)
    postRaPicked(*region, *unit, cycle);
  raiseDepth(unit, cycle);
}

} // namespace cglens::record
