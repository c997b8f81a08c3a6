// Finds the scheduling decisions that put an instruction where it is.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

/// The pick of its unit under each scheduler that saw it or the instruction that it was cloned
/// from, earliest first. For a debug value, and where there are no units, the step that emitted it.
std::vector<replay::StepIndex> placementsOf(const replay::Timeline &timeline,
                                            trace::InstructionId instruction);

} // namespace cglens::analysis
