// Finds the optional work of LLVM's without which a failing test passes: first the function, then
// the pass, then the rewrite.
//
// Each search lets LLVM do more and more of the work, in its own order, until the test fails. So
// the culprit sees the same code as in the real run, whatever is left out after it.
#pragma once

#include "app/bisect/trials.h"

namespace cglens::app {

struct Culprit {
  std::string function; ///< Empty for a pass over the module, or if it is not known.
  trace::PassInfo pass;
  std::optional<std::uint32_t> rewrite;  ///< Its place among those that the pass's counter counts.
  std::optional<replay::StepIndex> step; ///< In the run as it is.
  bool alone = false;                    ///< The test passes with nothing else left out.
};

struct Bisected {
  std::optional<Culprit> culprit;
  std::string summary;
};

/// `suspects` are the functions that may be at fault. Throws UserError.
Bisected bisect(Trials &trials, const trace::Reader &run, const std::vector<std::string> &suspects);

} // namespace cglens::app
