// The instructions that read or write each frame object, or take its address.
//
// Once frame indices are replaced, an instruction counts for the objects that it last named, and
// for those that LLVM's memory operands name. A push or a pop counts for its register's slot.
#pragma once

#include "engine/analysis/frame/frame_state.h"

namespace cglens::analysis {

using SlotAccesses = std::map<std::int32_t, std::vector<trace::InstructionId>>;

/// Each list is in the order of the code. Debug instructions are left out.
SlotAccesses accessesOf(const replay::Timeline &timeline, const replay::State &state,
                        const FrameState &frame);

/// The same for one instruction of `state`.
std::vector<std::int32_t> slotsOf(trace::InstructionId id, const replay::Timeline &timeline,
                                  const replay::State &state, const FrameState &frame);

} // namespace cglens::analysis
