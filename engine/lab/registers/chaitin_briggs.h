// Chaitin's colouring, with Briggs's optimism.
//
// Simplify: a range with fewer neighbours than it has registers is sure of one, so it is taken out
// of the graph and put on a stack. If there is none, the range with the least cost for each
// neighbour goes on the stack all the same. Select: ranges come off the stack, and each takes the
// first register that its neighbours have left, or is spilled.
//
// There is no coalescing, since LLVM's has been done, and no second round after a spill.
#pragma once

#include "engine/lab/registers/move.h"

namespace cglens::lab {

std::vector<Move> chaitinBriggs(const InterferenceGraph &graph, Rules rules);

} // namespace cglens::lab
