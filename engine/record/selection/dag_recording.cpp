#include "engine/record/selection/dag_recording.h"

#include "engine/record/recording.h"

#include <llvm/CodeGen/FunctionLoweringInfo.h>

namespace cglens::record {

namespace event = trace::event;

DagRecording *DagRecording::active() {
  const auto *state = Recording::state<SelectionState>();
  return state != nullptr ? state->dag.get() : nullptr;
}

DagRecording::DagRecording(FunctionRecording &function, llvm::SelectionDAG &dag,
                           std::vector<trace::InstructionId> visited)
    : function_(function), block_(function.machine(dag.getMachineFunction()).idOf(dag.FLI->MBB)),
      shadow_(dag, block_, std::move(visited), function.tables(), function.slots()) {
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
  function_.closeGroup({.event = event::DagPhase{which}, .dag = shadow_.readAll()});
}

void DagRecording::rewrite(const llvm::SDNode *replaced, const llvm::SDNode *replacement,
                           llvm::function_ref<void()> edit) {
  if (rewriting_ && replaced == outerReplaced_ && innerReplacement_ == nullptr)
    innerReplacement_ = replacement;
  if (rewriting_ || scheduled_ || replaced == replacement)
    return edit();
  openPhase();
  event::DagRewrite step{shadow_.identify(replaced)};
  rewriting_ = true;
  outerReplaced_ = replaced;
  innerReplacement_ = replacement;
  edit();
  rewriting_ = false;
  shadow_.touch(replaced);
  auto delta = shadow_.readTouched();
  if (!delta)
    return;
  if (innerReplacement_ != nullptr)
    step.replacement = shadow_.idOf(innerReplacement_);
  else if (shadow_.idOf(replaced) == step.replaced)
    step.replacement = step.replaced;
  function_.write({.event = step, .dag = std::move(delta)});
}

void DagRecording::beginScheduling(ScheduleDAGSDNodes &scheduler) {
  closePhase(event::Phase::Select);
  function_.look();
  scheduled_ = true;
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
  if (emission_)
    emission_->flush();
  function_.closeGroup(
      {.event = region_ ? trace::Event(std::move(result_)) : event::Rewrite{"EmitSchedule"},
       .code = function_.takeEdits()});
}

} // namespace cglens::record
