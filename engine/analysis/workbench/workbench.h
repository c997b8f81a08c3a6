// Where in a run the workbench can be used, and how its edits add up to an experiment.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Boundary {
  replay::StepIndex step = 0; ///< The code is as this step left it.
  std::uint32_t number = 0;
  bool onMachineCode = false;
  std::string obstacle; ///< Why nothing can be edited there; empty if it can.
};

/// The last boundary between two passes of the pipeline at or before `step`. For a step inside the
/// workbench, the end of the workbench.
Boundary boundaryAt(const replay::Timeline &timeline, replay::StepIndex step);

/// Adds the edit, and stops the run after it. Edits at later boundaries are dropped, as they were
/// made on other code.
trace::Experiment withEdit(trace::Experiment experiment, const Boundary &boundary,
                           trace::WorkbenchEdit order);

/// The experiment that made this timeline, less the edits that were refused. For a plain run, an
/// empty one on its function.
trace::Experiment experimentOf(const replay::Timeline &timeline);

} // namespace cglens::analysis
