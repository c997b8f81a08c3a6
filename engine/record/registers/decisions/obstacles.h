// What stands between a live range and a register, read from LLVM's own tables.
//
// LLVM keeps its queries for later, so these make their own.
#pragma once

#include "engine/record/registers/decisions/allocation.h"

namespace cglens::record {

/// `kind` is LLVM's answer. This adds who or what it is.
trace::Candidate describeCandidate(const Allocation &allocation, const llvm::LiveInterval &range,
                                   llvm::MCRegister physical,
                                   llvm::LiveRegMatrix::InterferenceKind kind);

/// The first `most` assigned ranges that overlap `range` in one unit, in LLVM's order.
llvm::SmallVector<const llvm::LiveInterval *, 8> holdersOf(const Allocation &allocation,
                                                           const llvm::LiveRange &range,
                                                           llvm::MCRegUnit unit, unsigned most);

} // namespace cglens::record
