// Each sequence that the outliner replaces by a call, with the sums that made it worth while.
#pragma once

namespace llvm {
class TargetInstrInfo;
} // namespace llvm

namespace cglens::record {

void probeOutlining(const llvm::TargetInstrInfo &target);

} // namespace cglens::record
