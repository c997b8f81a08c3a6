// What keeps a unit whose operands are ready from being issued in this cycle.
#pragma once

#include <llvm/CodeGen/MachineScheduler.h>

namespace cglens::record {

/// By the CPU's scheduling model. Empty if that has no objection: a target's hazard recogniser
/// answers only yes or no.
std::string resourceBarring(llvm::SUnit &unit, llvm::SchedBoundary &zone);

} // namespace cglens::record
