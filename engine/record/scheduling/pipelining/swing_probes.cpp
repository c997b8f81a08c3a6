// The scheduler shows the target any schedule that it finds, and ends in a remark either way.
#include "engine/record/scheduling/pipelining/swing_probes.h"

#include "engine/record/probes/flag_value.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/scheduling/machine_region.h"
#include "engine/record/scheduling/pipelining/loop_study.h"

#include <llvm/CodeGen/MachineOptimizationRemarkEmitter.h>

namespace cglens::record {

#if LLVM_VERSION_MAJOR >= 22
namespace {

using trace::event::PipelineSchedule;
using LoopInfo = llvm::TargetInstrInfo::PipelinerLoopInfo;
using Refusal = PipelineSchedule::Refusal;

struct Swinging {
  llvm::SwingSchedulerDAG *dag = nullptr; ///< Until the verdict.
  std::optional<PipelineSchedule> result;
};

/// Writes all but the last step, and gives that.
PipelineSchedule tell(FunctionRecording &recording, llvm::SwingSchedulerDAG &dag,
                      llvm::SMSchedule *found) {
  recording.look();
  const LoopStudy study(dag, recording.machine());
  MachineRegion::active()->openLoop(
      [&](trace::ScheduleDelta &graph) { study.addCarriedEdges(graph); });
  recording.write({.event = study.bounds(), .sighting = trace::Sighting::Derived});
  PipelineSchedule result{.block = recording.machine().idOf(dag.BB)};
  if (found != nullptr) {
    result.interval = found->getInitiationInterval();
    result.lastStage = found->getMaxStageCount();
    study.describe(*found, result);
  }
  for (trace::event::PipelineTry &attempt : study.attempts(found)) {
    if (attempt.interval == result.interval)
      result.issues = attempt.issues; // The same, but that they say which were pulled up.
    recording.write({.event = std::move(attempt), .sighting = trace::Sighting::Derived});
  }
  return result;
}

CGLENS_VIRTUAL_PROBE(offerSchedule, Pipelining, &LoopInfo::shouldUseSchedule, bool, LoopInfo *loop,
                     llvm::SwingSchedulerDAG *dag, llvm::SMSchedule *schedule) {
  FunctionRecording *recording = Recording::editing(&dag->MF);
  if (recording == nullptr || recording->state<Swinging>().dag != dag)
    return offerSchedule(loop, dag, schedule);
  PipelineSchedule &result =
      recording->state<Swinging>().result.emplace(tell(*recording, *dag, schedule));
  const bool taken = offerSchedule(loop, dag, schedule);
  result.refusal = taken ? Refusal::None : Refusal::Target;
  return taken;
}

void addRefusal(PipelineSchedule &result, const llvm::SwingSchedulerDAG &dag) {
  const int longest = flagValue<int>("pipeliner-max-mii").value_or(-1);
  const int stages = flagValue<int>("pipeliner-max-stages").value_or(-1);
  if (dag.MII == 0)
    result.refusal = Refusal::NoInterval;
  else if (longest >= 0 && std::cmp_greater(dag.MII, longest))
    std::tie(result.refusal, result.limit) = std::pair(Refusal::LongInterval, longest);
  else if (!result.lastStage)
    std::tie(result.refusal, result.limit) = std::pair(Refusal::NoSchedule, dag.MAX_II);
  else if (*result.lastStage == 0)
    result.refusal = Refusal::NoOverlap;
  else if (stages >= 0 && std::cmp_greater(*result.lastStage, stages))
    std::tie(result.refusal, result.limit) = std::pair(Refusal::ManyStages, stages);
  else
    result.refusal = Refusal::Unknown;
}

void conclude(FunctionRecording &recording, bool kept) {
  const Swinging state = std::exchange(recording.state<Swinging>(), {});
  PipelineSchedule result = state.result ? *state.result : tell(recording, *state.dag, nullptr);
  result.kept = kept;
  if (!kept && result.refusal == Refusal::None)
    addRefusal(result, *state.dag);
  MachineRegion::active()->closeLoop({std::move(result)});
}

} // namespace

CGLENS_PROBE(
    remarkOnCode,
    "_ZN4llvm32MachineOptimizationRemarkEmitter4emitERNS_30DiagnosticInfoOptimizationBaseE", void,
    void *emitter, llvm::DiagnosticInfoOptimizationBase *remark) {
  // The one that gives the interval of a schedule comes before the verdict on it.
  if (const auto *state = Recording::state<Swinging>();
      state != nullptr && state->dag != nullptr &&
      llvm::none_of(remark->getArgs(), [](const auto &one) { return one.Key == "II"; }))
    conclude(*Recording::editing(), remark->isPassed());
  remarkOnCode(emitter, remark);
}

void probeLoop(FunctionRecording &recording, llvm::ScheduleDAGInstrs &dag) {
  auto *swing = ifKindOf<llvm::SwingSchedulerDAG>(dag);
  if (swing == nullptr)
    return;
  offerSchedule.attach(*swing->LoopPipelinerInfo);
  recording.state<Swinging>() = {isOn(Feature::Pipelining) ? swing : nullptr};
}
#else
void probeLoop(FunctionRecording &, llvm::ScheduleDAGInstrs &) {}
#endif

} // namespace cglens::record
