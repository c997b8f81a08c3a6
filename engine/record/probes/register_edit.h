// What the probes of live ranges and of allocation have in common.
#pragma once

#include "engine/record/dead_defs.h"
#include "engine/record/probes/call.h"

namespace cglens::record {

/// Null unless the running pass is editing recorded machine code. Otherwise all that has happened
/// up to now is written, and the steps from here on carry LLVM's liveness.
inline FunctionRecording *editingRanges() {
  FunctionRecording *recording = Recording::editing();
  if (recording == nullptr || !recording->hasMachineCode())
    return nullptr;
  recording->followLiveness();
  if (DeadDefs *deadDefs = DeadDefs::active())
    deadDefs->settle();
  else
    recording->look();
  return recording;
}

} // namespace cglens::record
