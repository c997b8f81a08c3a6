// The interference graph round one range: the one that is selected, or else the step's.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene interferenceScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
