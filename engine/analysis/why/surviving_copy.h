// Why a copy was made for a two-address instruction, and why it is still there after allocation.
#pragma once

#include "engine/analysis/why/causes.h"

namespace cglens::analysis {

/// A sentence, if the step that made the copy tied its result to an instruction. Else empty.
std::string tiedUseOf(const replay::Timeline &timeline, trace::InstructionId copy);

/// The coalescer's step on it, then the assignment that put its two sides in different registers.
std::vector<Cause> survivalOf(const replay::Timeline &timeline, trace::InstructionId copy);

} // namespace cglens::analysis
