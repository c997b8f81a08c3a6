// One line on each variable of a function, for a table of the whole module.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct VariableSummary {
  trace::FunctionId function;
  trace::VariableId variable;
  std::string name;
  std::string origin;
  double scope = 0;
  double covered = 0; ///< A share of the scope, as is `lost`.
  double lost = 0;
  /// Of the pass that lost the most: its earliest loss. "input" is a pass here.
  std::string pass;
  replay::StepIndex step = 0;
  std::string summary;
};

/// Less the variables whose scopes have no code.
std::vector<VariableSummary> summariseVariables(const replay::Timeline &timeline);

} // namespace cglens::analysis
