// The registers that are in use at each instruction of a region, counted as AMDGPU's scheduler
// counts them for its maximum: what is live before the instruction, and what the instruction
// defines.
#pragma once

#include "engine/record/shadow/machine_shadow.h"

#include <llvm/CodeGen/MachineScheduler.h>

namespace cglens::record {

/// In registers of 32 bits, in LLVM's order: SGPRs, VGPRs, AGPRs, and those that may be either.
using RegisterCounts = std::array<unsigned, 4>;

class RegisterFiles {
public:
  /// `subtarget` is the function's GCNSubtarget.
  RegisterFiles(const llvm::MachineFunction &function, const void *subtarget);

  trace::GpuPressure pressureOf(const RegisterCounts &counts) const;
  /// Fills in the curve, its peak, and the steps at which occupancy drops.
  void chart(trace::event::SchedStage &step, const llvm::ScheduleDAGMILive &region,
             const MachineShadow &code) const;

private:
  unsigned wavesForVectors(unsigned count) const;
  unsigned wavesForScalars(unsigned count) const;

  const void *subtarget_;
  bool unified_;
  unsigned blockSize_;
};

} // namespace cglens::record
