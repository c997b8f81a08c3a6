// The function as text, with what the step changed.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene listingScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
