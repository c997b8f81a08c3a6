// The IR of a DAG's block, with the nodes that each instruction has become.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

/// Absent unless the step is about a DAG, and that DAG's block has IR.
std::optional<Scene> irScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
