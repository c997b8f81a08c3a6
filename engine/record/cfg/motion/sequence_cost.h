// The cycles that the machine combiner compares. It keeps them in local variables, so they are
// worked out again from the same trace metrics.
#pragma once

#include "engine/trace/step.h"

#include <llvm/CodeGen/MachineTraceMetrics.h>

namespace cglens::record {

/// One sequence, and another that could take its place. Each ends in its root.
struct Substitution {
  llvm::MachineInstr *root = nullptr;
  llvm::SmallVector<llvm::MachineInstr *, 4> former;
  llvm::SmallVector<llvm::MachineInstr *, 4> made;
};

/// Fills in the depths, and with `withLatencies` those too.
void addCosts(trace::event::MotionCombine &step, const Substitution &substitution,
              const llvm::MachineTraceMetrics::Trace &metrics, bool withLatencies);

} // namespace cglens::record
