// Finds out how one of the SelectionDAG schedulers came to each pick.
#pragma once

#include "engine/record/probes/private_layouts.h"
#include "engine/trace/step.h"

namespace cglens::record {

class PickWatcher {
public:
  PickWatcher() = default;
  PickWatcher(const PickWatcher &) = delete;
  PickWatcher &operator=(const PickWatcher &) = delete;
  /// Leaves the scheduler as it was found.
  virtual ~PickWatcher() = default;

  /// All but the unit, cycle and direction. Call it once for each pick, as the pick is made.
  /// The stall is as long as it could be, for the caller to trim.
  virtual trace::event::SchedPick explain(const llvm::SUnit &unit, unsigned cycle) = 0;
  /// The units that a live register last held back.
  virtual std::vector<trace::Waiting> blocked() const { return {}; }
};

/// Its layout has passed the checks. If not, nothing else here may be asked of it.
bool canFollow(const ScheduleDAGSDNodes &scheduler);
/// llc's name for the scheduler.
std::string nameOf(const ScheduleDAGSDNodes &scheduler);
bool forcesUnitLatencies(const ScheduleDAGSDNodes &scheduler);

/// Call it once the graph is built. Null for a scheduler whose reasons are not known.
std::unique_ptr<PickWatcher> watchPicks(ScheduleDAGSDNodes &scheduler);

} // namespace cglens::record
