#include "engine/analysis/workbench/workbench.h"

#include <algorithm>
#include <utility>

namespace cglens::analysis {

Boundary boundaryAt(const replay::Timeline &timeline, replay::StepIndex step) {
  const auto isBoundary = [&](replay::StepIndex index) {
    const auto *pass = timeline[index].as<trace::event::Pass>();
    return index == 0 || (pass != nullptr && !pass->loop && timeline.pass(index).boundary);
  };
  if (timeline.pass(step).name == "workbench")
    step = timeline.outermost(step);
  while (!isBoundary(step))
    --step;
  const replay::State state = timeline.stateAfter(step);
  Boundary boundary{step, timeline.pass(step).boundary.value_or(0),
                    state.level == trace::Level::Machine};
  // LLVM's pipelines end in a printer, and the pass that frees the code.
  const auto &experiment = timeline.trace().run().experiment;
  const auto *crash = timeline[timeline.last()].as<trace::event::Crash>();
  const auto &outcome = timeline.trace().outcome();
  const bool cutShort = (experiment && experiment->stopsAfterEdits) ||
                        (crash != nullptr && !(outcome && outcome->carriedOn));
  if (!cutShort &&
      std::ranges::count_if(timeline.trace().passes(), [&](const trace::PassInfo &pass) {
        return pass.boundary > boundary.number;
      }) < 2)
    boundary.obstacle = "The code has been printed by now. Go back to an earlier pass.";
  else if (boundary.onMachineCode && !state.facts.allocated &&
           (!state.facts.ssa || state.liveness.source != trace::LivenessSource::None))
    boundary.obstacle = "Register allocation is under way here, and LLVM cannot rebuild its "
                        "analyses after an edit. Go to a pass "
                        "before liveness is computed, or after registers are rewritten.";
  return boundary;
}

trace::Experiment withEdit(trace::Experiment experiment, const Boundary &boundary,
                           trace::WorkbenchEdit order) {
  std::erase_if(experiment.edits, [&](const trace::WorkbenchEdit &other) {
    return other.boundary > boundary.number;
  });
  order.boundary = boundary.number;
  order.onMachineCode = boundary.onMachineCode;
  experiment.edits.push_back(std::move(order));
  experiment.stopsAfterEdits = true;
  return experiment;
}

trace::Experiment experimentOf(const replay::Timeline &timeline) {
  trace::Experiment experiment =
      timeline.trace().run().experiment.value_or(trace::Experiment{timeline.info().name});
  const std::vector<trace::WorkbenchEdit> asked = std::exchange(experiment.edits, {});
  auto order = asked.begin();
  for (const trace::Step &step : timeline.function().steps)
    if (const auto *edit = step.as<trace::event::WorkbenchUse>();
        edit != nullptr && order != asked.end()) {
      if (edit->refusal.empty())
        experiment.edits.push_back(*order);
      ++order;
    }
  return experiment;
}

} // namespace cglens::analysis
