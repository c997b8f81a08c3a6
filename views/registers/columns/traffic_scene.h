// The function's spills, reloads and surviving copies, the most frequent first.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene trafficScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
