// Asks the target what a machine instruction does with its values.
#pragma once

#include "engine/record/shadow/function_tables.h"

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace cglens::record {

/// Gives `version`, which has its operands, their lanes, its transfer and its behaviour.
void addBehaviour(trace::Instruction &version, const llvm::MachineInstr &instruction,
                  FunctionTables &tables);

} // namespace cglens::record
