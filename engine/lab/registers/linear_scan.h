// Poletto and Sarkar's linear scan.
//
// A range counts as one interval from its first position in the layout to its last, holes and all.
// They are taken as they begin. Each gets the first register that no open interval has; if there is
// none, whichever of them ends last is spilled.
#pragma once

#include "engine/lab/registers/move.h"

namespace cglens::lab {

std::vector<Move> linearScan(const InterferenceGraph &graph, Rules rules);

} // namespace cglens::lab
