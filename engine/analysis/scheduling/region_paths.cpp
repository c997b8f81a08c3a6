#include "engine/analysis/scheduling/region_paths.h"

namespace cglens::analysis {

RegionPaths pathsOf(const replay::ScheduleState &schedule) {
  const std::size_t count = schedule.units.size();
  std::vector<std::size_t> users(count);
  for (const trace::Unit *unit : schedule.units)
    for (const trace::Dependence &edge : unit->preds)
      ++users[edge.unit];

  RegionPaths paths{std::vector<std::uint64_t>(count), std::vector<std::uint64_t>(count)};
  std::vector<const trace::Unit *> upwards;
  for (const trace::Unit *unit : schedule.units) {
    paths.height[unit->number] = unit->exitLatency;
    if (users[unit->number] == 0)
      upwards.push_back(unit);
  }
  for (std::size_t next = 0; next < upwards.size(); ++next) {
    const trace::Unit &unit = *upwards[next];
    paths.length = std::max(paths.length, paths.height[unit.number]);
    for (const trace::Dependence &edge : unit.preds) {
      paths.height[edge.unit] =
          std::max(paths.height[edge.unit], paths.height[unit.number] + edge.latency);
      if (--users[edge.unit] == 0)
        upwards.push_back(schedule.units[edge.unit]);
    }
  }
  for (auto unit = upwards.rbegin(); unit != upwards.rend(); ++unit)
    for (const trace::Dependence &edge : (*unit)->preds)
      paths.depth[(*unit)->number] =
          std::max(paths.depth[(*unit)->number], paths.depth[edge.unit] + edge.latency);
  return paths;
}

std::vector<const trace::event::SchedPick *> picksInOrder(const replay::ScheduleState &schedule) {
  std::vector<const trace::event::SchedPick *> order;
  std::ranges::copy_if(schedule.picks, std::back_inserter(order),
                       &trace::event::SchedPick::topDown);
  std::copy_if(schedule.picks.rbegin(), schedule.picks.rend(), std::back_inserter(order),
               [](const trace::event::SchedPick *pick) { return !pick->topDown; });
  return order;
}

std::vector<std::string> resourcesOf(const trace::Unit &unit, const trace::Subtarget *subtarget) {
  std::vector<std::string> names;
  if (subtarget == nullptr || !unit.instruction ||
      unit.schedClass >= subtarget->model.classes.size())
    return names;
  for (const trace::ResourceUse &use : subtarget->model.classes[unit.schedClass].uses)
    if (use.cycles > 0)
      names.push_back(subtarget->model.resources[use.resource].name +
                      (use.cycles > 1 ? " ×" + std::to_string(use.cycles) : ""));
  return names;
}

} // namespace cglens::analysis
