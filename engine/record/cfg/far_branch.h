// Which branch it is that the target has just found too short, and what lies in its way.
#pragma once

#include "engine/record/shadow/machine_shadow.h"
#include "engine/trace/step.h"

namespace cglens::record {

/// LLVM tells the target only the opcode and the distance. The branch is the one of that opcode
/// whose distance, by the target's own sizes, comes nearest; the step is derived if two might be.
std::optional<trace::Step> describeFarBranch(MachineShadow &shadow, unsigned opcode,
                                             std::int64_t distance,
                                             llvm::function_ref<bool(std::int64_t)> spans);

} // namespace cglens::record
