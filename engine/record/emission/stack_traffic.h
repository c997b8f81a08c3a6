// Spills and reloads in the final code, and how often LLVM expects them to run.
#pragma once

#include "engine/trace/emission/assembly.h"

namespace llvm {
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace cglens::record {

/// What the printer's comment says of it, whether or not comments are printed.
trace::StackTraffic trafficOf(const llvm::MachineInstr &instruction);

/// By LLVM's own analysis, to three digits.
trace::BlockFrequencies frequenciesOf(llvm::MachineFunction &function);

/// All but the function's id and its count of instructions.
trace::Totals totalsOf(const llvm::MachineFunction &function,
                       const trace::BlockFrequencies &frequencies);

} // namespace cglens::record
