// The emitted text, with offsets, loops, block frequencies, spills and reloads, in the colours of
// its source lines. It is the same at every step.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/scene.h"

namespace cglens::views {

Scene assemblyScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
