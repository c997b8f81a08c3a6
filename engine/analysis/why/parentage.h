// The instruction that another was made from.
//
// Cloning and folding say what they make from what. Elsewhere an instruction is taken to replace
// one that its pass erased from its block, with the same result; that is marked inferred.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Parent {
  trace::InstructionId id; ///< None if there is none, or it is not clear which.
  bool inferred = false;
};

Parent parentOf(const replay::Timeline &timeline, trace::InstructionId id);

} // namespace cglens::analysis
