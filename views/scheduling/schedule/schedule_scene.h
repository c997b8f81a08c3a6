// The latest scheduling graph: a card for each unit, with a glue chain as one card.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene scheduleScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
