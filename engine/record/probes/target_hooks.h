// Probes of the virtual functions that each target overrides.
#pragma once

namespace llvm {
class TargetRegisterInfo;
class TargetSubtargetInfo;
} // namespace llvm

namespace cglens::record {

/// Call it for each subtarget, before any pass that uses it after instruction selection.
void probeTarget(const llvm::TargetSubtargetInfo &subtarget);
/// Part of that, kept with the other probes of live ranges.
void probeCoalescing(const llvm::TargetRegisterInfo &registers);

} // namespace cglens::record
