// Names for steps and things that hold from one recording of an input to the next.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::replay {

trace::StepAnchor anchorOf(const Timeline &timeline, StepIndex index);
/// Falls back on the pass as a whole if it has fewer steps here. Absent if it did not run.
std::optional<StepIndex> resolve(const Timeline &timeline, const trace::StepAnchor &anchor);

/// The index of a thing's id, or a register's or argument's number. See also `keyOf`.
using ThingKey = std::uint64_t;
inline ThingKey keyOf(trace::RegionId region, trace::UnitNumber unit) {
  return ThingKey{region.index()} << 32U | unit;
}

/// Each is absent if there is no such thing.
std::optional<trace::ThingAnchor> anchorOf(const Timeline &timeline, trace::ThingKind kind,
                                           ThingKey key);
std::optional<ThingKey> resolve(const Timeline &timeline, const trace::ThingAnchor &anchor);

} // namespace cglens::replay
