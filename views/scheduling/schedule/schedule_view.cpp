// The view of the scheduling graph.
#include "views/registry.h"

#include "views/scheduling/schedule/schedule_scene.h"
#include "views/scheduling/schedule_answers.h"
#include "views/session.h"

namespace cglens::views {

namespace {

bool openUnits(Session &session, const Thing &) {
  Preferences preferences = session.preferences();
  preferences.openUnits = !preferences.openUnits;
  session.setPreferences(preferences);
  return true;
}

} // namespace

template <> ViewInfo describeView<View::Schedule>() {
  return {.name = "schedule",
          .title = "Scheduling graph",
          .place = Place::First,
          .subject = trace::Subject::Scheduling,
          .make = scheduleScene,
          .json = scheduleJson,
          .text = scheduleText,
          .leads = {Topic::Scheduling, Topic::Emission},
          .open = openUnits,
          .notInLogs = "the schedulers' graphs and picks"};
}

} // namespace cglens::views
