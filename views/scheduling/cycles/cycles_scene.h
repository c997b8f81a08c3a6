// The latest region cycle by cycle, beside its order before and after.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene cyclesScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
