// Probes of the virtual functions that the coalescer calls on each target.
#pragma once

#include <llvm/CodeGen/TargetRegisterInfo.h>

namespace cglens::record {

/// Call it for each subtarget, before its code reaches the coalescer.
void probeCoalescing(const llvm::TargetRegisterInfo &registers);

} // namespace cglens::record
