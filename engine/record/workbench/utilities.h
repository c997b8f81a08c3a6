// LLVM's utilities, each behind the preconditions that only LLVM's assertions would check.
#pragma once

#include "engine/record/function_recording.h"

#include <llvm/Analysis/AliasAnalysis.h>

namespace cglens::record {

/// Why nothing was done. Empty if the edit was made.
using Refusal = std::string;

Refusal editIr(llvm::Function &function, const trace::WorkbenchEdit &order,
               FunctionRecording &recording, llvm::AAResults &aliases);
Refusal editMachineCode(llvm::MachineFunction &function, const trace::WorkbenchEdit &order,
                        FunctionRecording &recording, llvm::Pass &pass);

// The parts of `editIr` that are about values.
Refusal replaceInstruction(llvm::Instruction &instruction, llvm::StringRef replacement,
                           FunctionRecording &recording);
Refusal forwardLoad(llvm::Instruction &instruction, FunctionRecording &recording,
                    llvm::AAResults &aliases);

} // namespace cglens::record
