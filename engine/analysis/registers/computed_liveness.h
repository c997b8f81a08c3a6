// Liveness worked out from the code alone, with no regard to LLVM's kill flags or live-in lists.
//
// - A PHI reads each input at the end of the block that it comes from.
// - A write to part of a virtual register keeps the rest alive, unless it is marked undef.
// - A physical register is live while any of its units is. Reserved registers are left out.
// - A physical register that nothing reads has a span only if LLVM marks it dead: the caller may
//   be the reader.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/replay/timeline.h"

namespace cglens::analysis {

enum class Values : std::uint8_t { All, Physical };

/// The mask that preserves just the reserved registers; null if that is not known. LLVM fixes them
/// only some passes after selection, and until then this gives what they will be.
const trace::RegisterMask *reservedRegisters(const replay::Timeline &timeline,
                                             const replay::State &state);

LiveRanges computeLiveness(const replay::Timeline &timeline, const replay::State &state,
                           Values wanted = Values::All);
/// Only the spans of physical registers in these blocks.
LiveRanges computeLiveness(const replay::Timeline &timeline, const replay::State &state,
                           const std::vector<trace::BlockId> &blocks);

} // namespace cglens::analysis
