// What the probes of live ranges and of allocation have in common.
#pragma once

#include "engine/record/probes/call.h"
#include "engine/record/registers/dead_defs.h"

namespace cglens::record {

inline trace::VirtualRegister virtualOf(llvm::Register reg) {
  return trace::VirtualRegister(reg.virtRegIndex());
}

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
