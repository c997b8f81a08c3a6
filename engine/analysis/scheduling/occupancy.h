// What limits a GPU function's occupancy, as far as its scheduler can tell.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

/// For Timeline::derived.
struct OccupancyLimit {
  explicit OccupancyLimit(const replay::Timeline &timeline);

  /// Of the orders that the scheduler leaves, the one with the highest peak. Null if there is none.
  const trace::event::SchedStage *stage = nullptr;
  replay::StepIndex step = 0;
  std::string summary;
};

/// "218 VGPRs, 4 AGPRs and 20 SGPRs"
std::string spell(const trace::GpuPressure &pressure);
trace::GpuPressure peakOf(const trace::event::SchedStage &stage);
/// Why the order was kept or put back, as a clause.
std::string groundOf(const trace::event::SchedStage &stage);

} // namespace cglens::analysis
