// The Cycles view.
#include "views/registry.h"

#include "views/scheduling/cycles/cycles_scene.h"
#include "views/scheduling/schedule_answers.h"

namespace cglens::views {

template <> ViewInfo describeView<View::Cycles>() {
  return {.name = "cycles",
          .title = "Cycles",
          .place = Place::Second,
          .subject = trace::Subject::Scheduling,
          .make = cyclesScene,
          .json = scheduleJson,
          .text = scheduleText,
          .accompanies = {Topic::Scheduling},
          .wide = true,
          .notInLogs = "the schedulers' picks or the CPU's latencies"};
}

} // namespace cglens::views
