// What the swing scheduler has worked out for a loop.
//
// It does all that in one call, and keeps only its graph, its order of units and the last schedule.
// So the bounds and the attempts are had by calling its own functions again. They change nothing.
#pragma once

#include "engine/record/scheduling/pipelining/reservations.h"
#include "engine/record/shadow/machine_shadow.h"

#include <llvm/CodeGen/MachinePipeliner.h>

namespace cglens::record {

class LoopStudy {
public:
  LoopStudy(llvm::SwingSchedulerDAG &dag, const MachineShadow &code)
      : dag_(dag), code_(code), reservations_(*dag.BB) {}

  /// LLVM's graph has an edge from a PHI to the def that feeds it. This turns each such edge round.
  void addCarriedEdges(trace::ScheduleDelta &graph) const;
  trace::event::PipelineBounds bounds() const;
  /// One for each interval up to that of `found`, or with null up to the last that LLVM allows.
  /// Empty unless they end as LLVM's own did.
  std::vector<trace::event::PipelineTry> attempts(const llvm::SMSchedule *found) const;
  /// Fills in the `issues` and the `table`.
  template <class Event> void describe(const llvm::SMSchedule &schedule, Event &step) const {
    std::tie(step.issues, step.table) = placesIn(schedule);
  }

private:
  std::pair<std::vector<trace::Issue>, std::vector<trace::Booking>>
  placesIn(const llvm::SMSchedule &schedule) const;
  trace::event::PipelineTry attempt(unsigned interval) const;
  trace::event::PipelineTry::Setback place(llvm::SUnit &unit, llvm::SMSchedule &schedule,
                                           int &earliest, int &latest) const;

  llvm::SwingSchedulerDAG &dag_;
  const MachineShadow &code_;
  Reservations reservations_;
};

} // namespace cglens::record
