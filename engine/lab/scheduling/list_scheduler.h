// List scheduling: of the units that may go, take the best by a rule, until none is left.
#pragma once

#include "engine/lab/scheduling/attempt.h"

namespace cglens::lab {

enum class Rule : std::uint8_t { SourceOrder, CriticalPath, RegisterPressure };

/// Goes on from the picks so far, and takes a way out where it must. False if it comes to a dead
/// end.
bool finish(Attempt &attempt, Rule rule);

} // namespace cglens::lab
