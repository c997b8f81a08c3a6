// The waits that si-insert-waitcnts puts in, each as a step.
#pragma once

#include "engine/record/function_recording.h"

namespace cglens::record {

/// Call it for each instruction that has just been made, and is in no block yet.
void labelIfWait(FunctionRecording &recording, const llvm::MachineInstr &instruction);

} // namespace cglens::record
