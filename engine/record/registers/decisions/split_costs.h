// Which kind of split the greedy allocator makes, and the costs that it compared.
#pragma once

#include "engine/record/registers/decisions/allocation.h"

namespace cglens::record {

/// Call it before the split has changed anything. `mode` is LLVM's ComplementSpillMode.
void beginSplitting(int mode);

/// Fills in the kind, the roles and the decision. `intervals` has LLVM's number for each of the
/// edit's registers, of which 0 is the remainder.
void describeSplit(trace::event::RegSplit &step, const llvm::LiveRangeEdit &edit,
                   llvm::ArrayRef<unsigned> intervals);

} // namespace cglens::record
