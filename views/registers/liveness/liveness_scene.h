// Live ranges beside the listing: LLVM's own where it has them, and computed ones elsewhere.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

Scene livenessScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
