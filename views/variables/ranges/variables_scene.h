// The listing, with a lane for each variable and fragment beside it.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene variablesScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
