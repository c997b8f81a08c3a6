// What the Selection pane says of a stack slot.
#pragma once

#include "views/panes/article.h"

namespace cglens::views {

void describeSlot(Article &article, const replay::Cursor &cursor, FrameSlot slot);

} // namespace cglens::views
