// What is broken when a pass ends and was not when it began, and the step that broke it.
//
// A pass may break an invariant while it works, so only its end is checked. The step is then found
// by bisection: the violation is there after it, and was not before.
#pragma once

#include "engine/analysis/checks/rules.h"
#include "engine/analysis/flow/change.h"

namespace cglens::analysis {

struct Finding {
  replay::StepIndex step = 0;
  Violation violation;                  ///< In the names of that step.
  const flow::Change *change = nullptr; ///< For Rule::Value.
};

struct Findings {
  /// `targets::Findings` knows the conventions of the timeline's target.
  Findings(const replay::Timeline &timeline, const Conventions &conventions);

  std::vector<Finding> all; ///< Earliest first.
};

} // namespace cglens::analysis
