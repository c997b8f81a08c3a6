// The latest SelectionDAG. Constants and registers are folded into the nodes that use them.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene dagScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
