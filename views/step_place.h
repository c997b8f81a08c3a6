// The place in the code that a step is about. Every view of code opens there, so that both panes
// show the same place.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::views {

struct StepPlace {
  trace::BlockId block;
  trace::InstructionId instruction; ///< In that block, if there is one to name. It may be erased.
};

/// The entry, for a step that is about no place.
StepPlace placeOf(const replay::Cursor &cursor);

} // namespace cglens::views
