// Copies a CPU's registers and scheduling model out of LLVM.
#pragma once

#include "engine/trace/subtarget.h"

namespace llvm {
class TargetSubtargetInfo;
} // namespace llvm

namespace cglens::record {

trace::Subtarget describeSubtarget(const llvm::TargetSubtargetInfo &subtarget);

} // namespace cglens::record
