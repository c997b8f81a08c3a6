// What the scheduling graph shows of a loop in the pipeliner.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

/// Adds the edges to later iterations, and marks the units as the step `then` has them.
void markLoop(Graph &graph, const replay::Cursor &then);
Legend loopLegend();

} // namespace cglens::views
