// A machine instruction or block as the trace holds it, and a fingerprint of all that shows in it.
#pragma once

#include "engine/record/shadow/machine_shadow.h"

namespace cglens::record {

std::uint64_t fingerprint(const llvm::MachineInstr &instruction,
                          const llvm::MachineFunction &function);
/// Of the header alone: not the number, and not the instructions.
std::uint64_t fingerprint(const llvm::MachineBasicBlock &block);

/// Adds the opcode, location and class, which `describe` leaves out as they seldom change.
void addKind(trace::Instruction &version, const llvm::MachineInstr &instruction,
             FunctionTables &tables);
trace::Instruction describe(const llvm::MachineInstr &instruction, MachineShadow &shadow,
                            FunctionTables &tables, llvm::ModuleSlotTracker &slots);
trace::Block describe(const llvm::MachineBasicBlock &block, MachineShadow &shadow,
                      llvm::ModuleSlotTracker &slots);

} // namespace cglens::record
