// What each pass cost the variables: the selected one, and all of the function's.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/scene.h"

namespace cglens::views {

Scene coverageScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
