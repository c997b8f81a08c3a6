#include "engine/replay/timeline.h"

namespace cglens::replay {
namespace {

/// Roughly what it costs to apply a step.
std::size_t weightOf(const trace::Step &step) {
  std::size_t weight = 1;
  if (step.code) {
    weight += step.code->instructions.size() + step.code->blocks.size();
    for (const trace::CodeSplice &edit : step.code->splices)
      weight += edit.splice.inserted.size() + edit.splice.removed;
  }
  if (step.liveness)
    weight += step.liveness->lives.size() + step.liveness->gaps.size();
  return weight + (step.dag ? step.dag->nodes.size() : 0);
}

} // namespace

Timeline::Timeline(std::shared_ptr<const trace::Reader> trace, trace::FunctionId function)
    : trace_(std::move(trace)), function_(trace_->read(function)) {
  if (function_.steps.empty())
    throw trace::TraceError("the trace holds no steps of '" + info().name + "'");
  nest();
  takeCheckpoints({});
}

Timeline::Timeline(std::shared_ptr<const Timeline> parent, State origin,
                   std::vector<trace::Step> steps)
    : trace_(parent->trace_), source_(std::move(parent)),
      function_{source_->function_.id, std::move(steps), source_->function_.scopes,
                source_->function_.variables, source_->function_.masks} {
  nest();
  origin.applied = origin.dag.lastStep = 0;
  origin.schedule = {};
  takeCheckpoints(std::move(origin));
}

void Timeline::nest() {
  first_.resize(size());
  parent_.resize(size());
  std::vector<StepIndex> unclosed;
  for (std::uint32_t index = 0; index < size(); ++index) {
    first_[index] = index;
    for (; !unclosed.empty() && (*this)[unclosed.back()].depth > (*this)[index].depth;
         unclosed.pop_back()) {
      parent_[unclosed.back()] = index;
      first_[index] = first_[unclosed.back()];
    }
    unclosed.push_back(index);
  }
}

// A checkpoint is taken when replaying has cost as much as copying the state would, so that all
// the checkpoints together are no larger than the steps.
void Timeline::takeCheckpoints(State state) {
  constexpr std::size_t SmallestGap = 2048;
  checkpoints_.push_back(state);
  std::size_t weight = 0;
  for (const trace::Step &step : function_.steps) {
    state.apply(step);
    weight += weightOf(step);
    if (weight > SmallestGap + state.instructions.size() + state.blocks.size() +
                     state.liveness.lives.size() + state.dag.nodes.size() +
                     state.schedule.units.size() + state.schedule.picks.size()) {
      checkpoints_.push_back(state);
      weight = 0;
    }
  }
}

const trace::PassInfo &Timeline::pass(StepIndex index) const {
  static const trace::PassInfo None;
  const trace::PassId id = (*this)[index].pass;
  return id ? trace_->passes()[id.index()] : None;
}

const trace::Subtarget *Timeline::subtarget(const State &state) const {
  return state.facts.subtarget ? &trace_->subtargets()[state.facts.subtarget.index()] : nullptr;
}

StepIndex Timeline::outermost(StepIndex index) const {
  while (const auto above = parent(index))
    index = *above;
  return index;
}

std::vector<StepIndex> Timeline::children(std::optional<StepIndex> parent) const {
  std::vector<StepIndex> result;
  const StepIndex begin = parent ? first(*parent) : 0;
  for (StepIndex end = parent.value_or(size()); end > begin; end = first(end - 1))
    result.push_back(end - 1);
  std::ranges::reverse(result);
  return result;
}

bool Timeline::isIdle(StepIndex index) const {
  const trace::Step &step = (*this)[index];
  const auto *pass = step.as<trace::event::Pass>();
  return ((pass != nullptr && !pass->isUnseen()) || step.as<trace::event::DagPhase>() != nullptr) &&
         !step.code && !step.dag && step.properties.empty() && first(index) == index &&
         (!step.liveness || step.liveness->lives.empty());
}

void Timeline::seek(State &state, std::size_t applied) const {
  const State &checkpoint =
      *(std::ranges::upper_bound(checkpoints_, applied, {}, &State::applied) - 1);
  if (state.applied == 0 || state.applied > applied || state.applied < checkpoint.applied)
    state = checkpoint;
  while (state.applied < applied)
    state.apply((*this)[state.applied]);
}

State Timeline::stateAfter(StepIndex index) const {
  State state;
  seek(state, index + 1);
  return state;
}

} // namespace cglens::replay
