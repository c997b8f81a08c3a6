// The order in which a block's operands take effect. It is the order of the listing, but for delay
// slots.
//
// A call or a return that heads a bundle has its delay slot inside it. It reads its own operands
// first. The slot then runs, and only after that does the callee read its arguments and clobber
// its registers.
#pragma once

#include "engine/replay/state.h"

#include <span>

namespace cglens::analysis {

/// Some or all of an instruction's operands, which are read and then written.
struct Act {
  const trace::Instruction *instruction = nullptr;
  std::span<const trace::Operand> operands;
};

/// Debug instructions have none.
std::vector<Act> actsOf(const replay::State &state, trace::BlockId block);

} // namespace cglens::analysis
