// Probes of the virtual functions by which each target edits and measures blocks.
#pragma once

#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace cglens::record {

/// Call it for each subtarget, before any pass that uses it after instruction selection.
void probeBlockHooks(const llvm::TargetSubtargetInfo &subtarget);

} // namespace cglens::record
