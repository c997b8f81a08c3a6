#include "engine/record/selection/dag_recording.h"

#include "engine/record/recording.h"
#include "engine/record/selection/target_probes.h"

#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

namespace event = trace::event;

DagRecording *DagRecording::active() {
  const auto *state = Recording::state<SelectionState>();
  return state != nullptr ? state->dag.get() : nullptr;
}

DagRewrites *DagRewrites::active() {
  DagRecording *dag = DagRecording::active();
  return dag != nullptr ? dag->rewrites() : nullptr;
}

DagRecording::DagRecording(FunctionRecording &function, llvm::SelectionDAG &dag,
                           std::vector<trace::InstructionId> visited)
    : function_(function), block_(function.machine(dag.getMachineFunction()).idOf(dag.FLI->MBB)),
      shadow_(dag, block_, std::move(visited), function.tables(), function.slots()),
      rewrites_(function, shadow_) {
  probeSelector(Recording::active()->runningPass());
  function.onFailure(
      [this](trace::Step &failure, bool intact) { rewrites_.blame(failure, intact); });
  function.look();
  function.setDag(&dag);
  function.openGroup();
  function.write({.event = event::DagPhase{event::Phase::Build}, .dag = shadow_.readAll()});
}

void DagRecording::openPhase() {
  if (!std::exchange(inPhase_, true))
    function_.openGroup();
}

void DagRecording::closePhase(event::Phase which) {
  openPhase();
  inPhase_ = false;
  function_.closeGroup(
      {.event = event::DagPhase{which, rewrites_.takeVisits()}, .dag = shadow_.readAll()});
}

void DagRecording::phase(event::Phase which, llvm::function_ref<void()> run) {
  using trace::Agent;
  constexpr std::array Agents{Agent::Unknown,         Agent::Combiner,  Agent::TypeLegalizer,
                              Agent::VectorLegalizer, Agent::Legalizer, Agent::Target};
  const llvm::SaveAndRestore turn(rewrites_.agent(), Agents.at(static_cast<std::size_t>(which)));
  openPhase();
  run();
  rewrites_.turnToVector(nullptr);
  closePhase(which);
}

DagRewrites *DagRecording::rewrites() {
  if (scheduled_)
    return nullptr;
  openPhase();
  return &rewrites_;
}

void DagRecording::beginScheduling(ScheduleDAGSDNodes &scheduler) {
  closePhase(event::Phase::Select);
  function_.look();
  function_.onFailure(nullptr);
  scheduled_ = rewrites_.makers().asleep() = true;
  if (canFollow(scheduler))
    region_.emplace(function_, shadow_, scheduler, block_);
}

void DagRecording::endScheduling(const ScheduleDAGSDNodes &scheduler) {
  if (!region_)
    return;
  result_ = region_->scheduled();
  emission_.emplace(function_, shadow_, scheduler);
}

void DagRecording::close() {
  function_.setDag(nullptr);
  function_.onFailure(nullptr);
  if (emission_)
    emission_->flush();
  function_.closeGroup(
      {.event = region_ ? trace::Event(std::move(result_)) : event::Rewrite{"EmitSchedule"},
       .code = function_.takeEdits()});
}

} // namespace cglens::record
