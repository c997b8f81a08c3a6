// What LLVM could have left out of a function's compilation: its optional passes, and the rewrites
// that a debug counter counts.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis::flow {

struct OptionalPass {
  std::string spelling;
  replay::StepIndex step = 0; ///< Of its runs, the first that changes anything; or else the last.
  bool selects = false;       ///< It cannot be left out, but selects as at -O0 instead.
  std::string counter;
  std::uint32_t rewrites = 0;
};

/// In the order in which they first run.
std::vector<OptionalPass> optionalPassesOf(const replay::Timeline &timeline);
/// Absent if that rewrite has no step of its own.
std::optional<replay::StepIndex> stepOfRewrite(const replay::Timeline &timeline,
                                               const OptionalPass &pass, std::uint32_t place);

/// What to leave out so that a step does not happen: its rewrite if that is counted, or else its
/// pass. Absent if the pass is not optional.
std::optional<trace::Omission> omissionOf(const replay::Timeline &timeline, replay::StepIndex step);
/// "machine-sink", or "rewrite 12 of x86-isel".
std::string describe(const trace::Omission &omission);

/// The pass that turns the function into the target's instructions.
replay::StepIndex selectionOf(const replay::Timeline &timeline);
bool usesGlobalISel(const replay::Timeline &timeline);

} // namespace cglens::analysis::flow
