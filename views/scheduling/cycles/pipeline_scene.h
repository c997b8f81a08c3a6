// What the Cycles view shows of a loop in the pipeliner: its bounds, an attempt, or its schedule.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

/// Absent unless the step is the pipeliner's, or the latest region is.
std::optional<Scene> pipelineScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
