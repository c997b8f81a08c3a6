// The pressure along a region of a GPU function, against the steps at which its occupancy drops.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

/// `cursor` is at the stage's step.
Scene occupancyScene(const replay::Cursor &cursor, const trace::event::SchedStage &stage);

} // namespace cglens::views
