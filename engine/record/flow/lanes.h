// The smallest parts of registers, in an order that a copy keeps.
#pragma once

#include "engine/trace/flow/behaviour.h"

#include <llvm/CodeGen/TargetRegisterInfo.h>

namespace cglens::record {

/// The lowest part comes first, so that S0's units begin those of D0. A unit is there once for
/// each of its lanes.
std::vector<std::uint32_t> unitsOf(llvm::MCRegister reg, const llvm::TargetRegisterInfo &registers);

/// `subRegister` is 0 for the whole.
trace::Lanes lanesOf(const llvm::TargetRegisterClass &members, unsigned subRegister,
                     const llvm::TargetRegisterInfo &registers);

} // namespace cglens::record
