// The fast allocator, which shows its choices only by the operands that it rewrites.
#pragma once

#include <llvm/CodeGen/MachineOperand.h>

namespace cglens::record {

/// Some pass is about to give this operand of an instruction the register.
void seeFastAssignment(const llvm::MachineOperand &operand, llvm::Register reg);

} // namespace cglens::record
