// Why the coalescer leaves a copy between two virtual registers. Each is a step as the pass ends.
#pragma once

#include "engine/record/function_recording.h"

namespace cglens::record {

/// The coalescer has found a class for the two sides of `copy`, and asked the target for its
/// advice.
void noteCoalescingAdvice(FunctionRecording &recording, const llvm::MachineInstr &copy,
                          bool approved);

} // namespace cglens::record
