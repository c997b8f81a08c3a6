// The swing modulo scheduler's work on one loop.
#pragma once

#include "engine/record/function_recording.h"

namespace llvm {
class ScheduleDAGInstrs;
} // namespace llvm

namespace cglens::record {

/// Call it as any graph is about to be built. It follows those of the pipeliner.
void probeLoop(FunctionRecording &recording, llvm::ScheduleDAGInstrs &dag);

} // namespace cglens::record
