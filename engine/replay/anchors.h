// Names for steps and things that hold from one recording of an input to the next.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::replay {

trace::StepAnchor anchorOf(const Timeline &timeline, StepIndex index);
/// Falls back on the pass as a whole if it has fewer steps here. Absent if it did not run.
std::optional<StepIndex> resolve(const Timeline &timeline, const trace::StepAnchor &anchor);

/// `id` is the index of a block's, instruction's or node's id. Absent if there is no such thing.
std::optional<trace::ThingAnchor> anchorOf(const Timeline &timeline, trace::ThingKind kind,
                                           std::uint32_t id);
std::optional<std::uint32_t> resolve(const Timeline &timeline, const trace::ThingAnchor &anchor);

} // namespace cglens::replay
