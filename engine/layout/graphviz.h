// Solves a layout problem with Graphviz's dot.
//
// Graphviz cannot be cancelled or used from two threads, and may exit: call it in a helper process.
#pragma once

#include "engine/layout/geometry.h"

namespace cglens::layout {

Geometry solve(const Problem &problem);

} // namespace cglens::layout
