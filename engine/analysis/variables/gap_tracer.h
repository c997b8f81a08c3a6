// Follows the gaps in variables' final locations back through the passes.
#pragma once

#include "engine/analysis/variables/coverage.h"

namespace cglens::analysis {

/// Fills in `coverage`, whose variables are there but empty.
void traceGaps(const replay::Timeline &timeline, Coverage &coverage);

} // namespace cglens::analysis
