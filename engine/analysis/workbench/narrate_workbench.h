// The words for the workbench's steps.
#pragma once

#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {

/// What the utility does, as an order: "Split the edge".
std::string_view titleOf(trace::Utility utility);
/// One sentence for each way in which the run departs from LLVM's own.
std::string describe(const trace::Experiment &experiment);

} // namespace cglens::analysis
