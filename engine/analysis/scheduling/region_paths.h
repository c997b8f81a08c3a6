// Depth, height and the critical path of a region, from its recorded edges, as LLVM defines them.
#pragma once

#include "engine/replay/state.h"
#include "engine/trace/subtarget.h"

namespace cglens::analysis {

struct RegionPaths {
  std::vector<std::uint64_t> depth;  ///< By unit: the longest path to it from the top.
  std::vector<std::uint64_t> height; ///< From it to the end.
  std::uint64_t length = 0;

  bool isCritical(trace::UnitNumber unit) const {
    return length > 0 && depth[unit] + height[unit] == length;
  }
};

RegionPaths pathsOf(const replay::ScheduleState &schedule);

/// The picks so far, top first: the top-down ones, then the bottom-up ones in reverse.
std::vector<const trace::event::SchedPick *> picksInOrder(const replay::ScheduleState &schedule);

/// The resources that the unit's instruction holds, as in "A55UnitLd ×2".
std::vector<std::string> resourcesOf(const trace::Unit &unit, const trace::Subtarget *subtarget);

} // namespace cglens::analysis
