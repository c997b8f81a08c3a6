// What the probes of machine code have in common.
#pragma once

#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/MachineFunction.h>

namespace cglens::record {

/// Calls `use(recording, shadow)` if the function is being recorded.
template <class Use> void withShadow(const llvm::MachineFunction *function, Use use) {
  if (FunctionRecording *recording = Recording::editing(function))
    use(*recording, recording->machine(*function));
}

} // namespace cglens::record
