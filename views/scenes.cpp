#include "views/scenes.h"

#include "views/cfg/cfg_scene.h"
#include "views/coverage/coverage_scene.h"
#include "views/cycles/cycles_scene.h"
#include "views/dag/dag_scene.h"
#include "views/listing/listing_scene.h"
#include "views/liveness/liveness_scene.h"
#include "views/schedule/schedule_scene.h"
#include "views/variables/variables_scene.h"

namespace cglens::views {

namespace {

/// The step is one of coalescing or allocation, or lies among such steps in its pass.
bool isAllocating(const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  const replay::StepIndex pass = timeline.outermost(cursor.index());
  for (replay::StepIndex index = timeline.first(pass); index < pass; ++index)
    if (timeline[index].kind().starts_with("reg."))
      return true;
  return false;
}

} // namespace

std::span<const ViewInfo> allViews() {
  static constexpr std::array Views{
      ViewInfo{View::Listing, "listing", "Listing", listingScene},
      ViewInfo{View::Cfg, "cfg", "CFG", cfgScene},
      ViewInfo{View::Dag, "dag", "DAG", dagScene},
      ViewInfo{View::Schedule, "schedule", "Scheduling graph", scheduleScene},
      ViewInfo{View::Cycles, "cycles", "Cycles", cyclesScene},
      ViewInfo{View::Variables, "variables", "Variables", variablesScene},
      ViewInfo{View::Liveness, "liveness", "Liveness", livenessScene},
      ViewInfo{View::Coverage, "coverage", "Coverage", coverageScene}};
  return Views;
}

const ViewInfo &infoOf(View view) { return allViews()[static_cast<std::size_t>(view)]; }

const ViewInfo *findView(const QString &name) {
  const auto found =
      std::ranges::find_if(allViews(), [&](const ViewInfo &view) { return name == view.name; });
  return found != allViews().end() ? &*found : nullptr;
}

std::vector<std::string> viewNames() {
  std::vector<std::string> names;
  for (const ViewInfo &view : allViews())
    names.emplace_back(view.name);
  return names;
}

std::vector<View> viewsFor(const replay::Cursor &cursor) {
  const std::string_view kind = cursor.step().kind();
  const bool scheduling = kind.starts_with("sched.");
  if (kind.starts_with("dag.") || (scheduling && cursor.state().schedule.units.empty()))
    return {View::Dag, View::Listing};
  if (kind == trace::event::SchedEmit::Kind || kind == trace::event::SchedDebugValue::Kind)
    return {View::Schedule, View::Listing};
  if (scheduling)
    return {View::Schedule, View::Cycles};
  if (isAllocating(cursor))
    return {View::Liveness, View::Cfg};
  if (cursor.state().history != nullptr)
    return {View::Variables, View::Cfg};
  return {View::Cfg, View::Listing};
}

} // namespace cglens::views
