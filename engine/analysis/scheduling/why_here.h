// Finds the scheduling decisions that put an instruction where it is.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

/// The pick of its unit under each scheduler that saw it or the instruction that it was cloned
/// from, earliest first. For a debug value, and where there are no units, the step that emitted it.
std::vector<replay::StepIndex> placementsOf(const replay::Timeline &timeline,
                                            trace::InstructionId instruction);

/// The last of those up to `now`, or else the first. If no scheduler saw it, the step that made it.
replay::StepIndex whyHere(const replay::Timeline &timeline, trace::InstructionId instruction,
                          replay::StepIndex now);

} // namespace cglens::analysis
