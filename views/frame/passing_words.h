// Words for where arguments and results travel.
#pragma once

#include "engine/analysis/frame/frame_state.h"
#include "engine/replay/cursor.h"

namespace cglens::views {

/// The register as LLVM names it, or the place on the stack.
std::string placeOf(const trace::Passage &passage, const analysis::FrameState &frame,
                    const replay::Cursor &cursor);

/// The variable that travels there, or else what the IR calls the value. Empty if neither is known.
std::string cargoOf(const trace::Passage &passage, const replay::Timeline &timeline);

/// "Call to use", or "This function".
std::string titleOf(const trace::Passing &passing);

} // namespace cglens::views
