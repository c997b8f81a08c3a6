// One block of GlobalISel's code as a graph of its values, with their types and banks.
//
// Constants are folded into the instructions that use them. The order of memory accesses is not
// drawn: generic code has no chains.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

/// The block that the DAG view draws in place of a DAG. None unless the step lies within
/// GlobalISel's passes, from translation to selection.
trace::BlockId genericBlock(const replay::Cursor &cursor);

Scene valueScene(const replay::Cursor &cursor, trace::BlockId block, const SceneOptions &options);

} // namespace cglens::views
