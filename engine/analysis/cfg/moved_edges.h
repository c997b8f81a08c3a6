// The edges that a step, or the steps inside it, gave another start or another end.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::analysis {

/// From each edge as it is after the step to what it was before.
std::map<replay::Edge, replay::Edge> movedEdges(const replay::Cursor &cursor);

} // namespace cglens::analysis
