// Words for a compilation that fails.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

/// "crowd.c:4:16", or empty if the error has no place in the source.
std::string sourcePlaceOf(const trace::event::Crash &crash);

/// What LLVM said, or for a circle the rewrites that make it up. `crash` is a step of `timeline`.
std::string causeOf(const trace::event::Crash &crash, const replay::Timeline &timeline);

/// The first step at which the function's compilation fails, if it does.
std::optional<replay::StepIndex> firstFailure(const replay::Timeline &timeline);

} // namespace cglens::analysis
