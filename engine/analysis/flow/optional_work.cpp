#include "engine/analysis/flow/optional_work.h"

namespace cglens::analysis::flow {

using replay::StepIndex;
namespace event = trace::event;

namespace {

/// Only the combiner asks the counter. What follows its last question may be another's work.
bool isCounted(const trace::Step &step) {
  const auto *rewrite = step.as<event::DagRewrite>();
  return step.counted && rewrite != nullptr && !rewrite->legalization &&
         (rewrite->agent == trace::Agent::Combiner ||
          rewrite->agent == trace::Agent::TargetCombiner);
}

} // namespace

StepIndex selectionOf(const replay::Timeline &timeline) {
  StepIndex found = 0;
  for (StepIndex index = 0; index < timeline.size(); ++index)
    if (const trace::Step &step = timeline[index];
        step.is(trace::Family::Dag) || step.as<event::GiselSelect>() != nullptr ||
        (found == 0 && step.code && step.code->level == trace::Level::Machine))
      index = found = timeline.outermost(index);
  return found;
}

bool usesGlobalISel(const replay::Timeline &timeline) {
  return timeline.pass(selectionOf(timeline)).name == "instruction-select";
}

std::vector<OptionalPass> optionalPassesOf(const replay::Timeline &timeline) {
  const StepIndex selection = selectionOf(timeline);
  std::vector<OptionalPass> passes;
  for (const StepIndex index : timeline.children(std::nullopt)) {
    const auto *run = timeline[index].as<event::Pass>();
    if (run == nullptr || !run->optional || timeline.pass(index).wholeModule)
      continue;
    const std::string spelling = timeline.pass(index).spelling();
    auto pass = std::ranges::find(passes, spelling, &OptionalPass::spelling);
    if (pass == passes.end())
      pass = passes.insert(pass, {spelling, index, index == selection});
    if (timeline.isIdle(pass->step))
      pass->step = index;
    if (run->rewrites > pass->rewrites)
      std::tie(pass->counter, pass->rewrites) = std::tie(run->counter, run->rewrites);
  }
  return passes;
}

std::optional<StepIndex> stepOfRewrite(const replay::Timeline &timeline, const OptionalPass &pass,
                                       std::uint32_t place) {
  for (StepIndex index = timeline.first(pass.step); index < pass.step; ++index)
    if (timeline[index].counted == place && isCounted(timeline[index]))
      return index;
  return std::nullopt;
}

std::optional<trace::Omission> omissionOf(const replay::Timeline &timeline, StepIndex step) {
  trace::Omission omission{timeline.info().name, timeline.pass(step).spelling()};
  if (isCounted(timeline[step])) {
    omission.rewrites = {*timeline[step].counted, *timeline[step].counted};
    return omission;
  }
  const auto *run = timeline[timeline.outermost(step)].as<event::Pass>();
  if (run == nullptr || !run->optional || run->skipped)
    return std::nullopt;
  if (timeline.pass(step).wholeModule)
    omission.function.clear();
  return omission;
}

std::string describe(const trace::Omission &omission) {
  if (omission.pass.empty())
    return "every optional pass";
  if (!omission.rewrites)
    return omission.pass;
  const auto [first, last] = *omission.rewrites;
  return first == last ? fmt::format("rewrite {} of {}", first, omission.pass)
                       : fmt::format("the rewrites of {} from number {}", omission.pass, first);
}

} // namespace cglens::analysis::flow
