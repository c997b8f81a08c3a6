// The Cycles view.
#include "views/registry.h"

#include "views/scheduling/cycles/cycles_scene.h"
#include "views/scheduling/schedule_answers.h"

namespace cglens::views {

template <> ViewInfo describeView<View::Cycles>() {
  return {.name = "cycles",
          .title = "Cycles",
          .place = Place::Lower,
          .subject = trace::Subject::Scheduling,
          .make = cyclesScene,
          .json = scheduleJson,
          .text = scheduleText,
          .accompanies = {Topic::Scheduling}};
}

} // namespace cglens::views
