// GlobalISel's translation of IR into generic instructions.
#pragma once

namespace llvm {
class TargetLowering;
} // namespace llvm

namespace cglens::record {

void probeTranslation(const llvm::TargetLowering &lowering);

} // namespace cglens::record
