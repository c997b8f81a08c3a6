// The control-flow graph, with the instructions in their blocks.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene cfgScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
