// A block as a card of the CFG.
#pragma once

#include "views/canvas/code_lines.h"
#include "views/canvas/scene.h"

namespace cglens::views {

Card cardOf(trace::BlockId block, const CodeLines &code, const SceneOptions &options);

} // namespace cglens::views
