// The latest SelectionDAG. Constants and registers are folded into the nodes that use them.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

/// The node that the step rewrites, or that LLVM has stopped at. None for any other step.
trace::NodeId subjectNode(const trace::Step &step);
/// Less the dead ones that a rewrite leaves behind until LLVM next tidies up.
std::set<trace::NodeId> liveNodes(const replay::Cursor &cursor);

Scene dagScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
