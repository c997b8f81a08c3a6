// From a triple and flags to LLVM's target machine, as llc makes it.
#pragma once

#include "engine/record/driver/llc_flags.h"

#include <llvm/Target/TargetMachine.h>

namespace cglens::record {

/// Registers every target, pass and flag. The other functions need it done first.
const LlcFlags &initializeLlvm();

std::vector<std::string> architectures();
std::vector<std::string> cpusOf(const llvm::Triple &triple);

/// Each throws BadInput for an unknown target or CPU, naming the nearest.
const llvm::Target &targetFor(const llvm::Triple &triple);
std::unique_ptr<llvm::TargetMachine> makeTargetMachine(const LlcFlags &flags,
                                                       llvm::StringRef moduleTriple);

} // namespace cglens::record
