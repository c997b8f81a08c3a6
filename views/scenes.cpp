#include "views/scenes.h"

#include "views/cfg/cfg_scene.h"
#include "views/dag/dag_scene.h"
#include "views/listing/listing_scene.h"
#include "views/schedule/schedule_scene.h"
#include "views/variables/variables_scene.h"

namespace cglens::views {

std::span<const ViewInfo> allViews() {
  static constexpr std::array Views{
      ViewInfo{View::Listing, "listing", "Listing", listingScene},
      ViewInfo{View::Cfg, "cfg", "CFG", cfgScene}, ViewInfo{View::Dag, "dag", "DAG", dagScene},
      ViewInfo{View::Schedule, "schedule", "Scheduling graph", scheduleScene},
      ViewInfo{View::Variables, "variables", "Variables", variablesScene}};
  return Views;
}

const ViewInfo &infoOf(View view) { return allViews()[static_cast<std::size_t>(view)]; }

std::vector<View> viewsFor(const replay::Cursor &cursor) {
  if (cursor.step().kind().starts_with("sched."))
    return {View::Schedule, View::Listing};
  if (cursor.state().history != nullptr)
    return {View::Variables, View::Cfg};
  return {View::Cfg, View::Listing};
}

} // namespace cglens::views
