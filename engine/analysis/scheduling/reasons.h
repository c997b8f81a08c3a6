// The names of a scheduler's reasons, and what they mean.
#pragma once

#include "engine/trace/step.h"

namespace cglens::analysis {

struct ReasonText {

  std::string_view meaning; ///< Of the winner; it follows "because".
  std::string_view measure; ///< What the two values are. Empty if they only say yes and no.
};

const ReasonText &textOf(trace::Reason reason);
std::string_view nameOf(trace::LatencySource source);
/// As in "from the itinerary".
std::string_view meaningOf(trace::LatencySource source);

std::string_view nameOf(trace::Preference preference);

std::vector<std::string> flagsOf(const trace::Unit &unit);

/// "depth 4 against 2"; empty if the reason has no measure.
std::string valuesOf(const trace::Comparison &comparison);
/// "ready at cycle 7", "$eflags is live".
std::string explain(const trace::Waiting &waiting);
/// The last comparison that the picked unit won. Null if it was in none.
const trace::Comparison *decidingComparison(const trace::event::SchedPick &pick);

} // namespace cglens::analysis
