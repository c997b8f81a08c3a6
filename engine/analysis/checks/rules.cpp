#include "engine/analysis/checks/rules.h"

#include "engine/analysis/checks/inspection.h"

namespace cglens::analysis {

std::string_view nameOf(Rule rule) {
  constexpr std::array Names{
      "successors",     "predecessors",   "phi",      "probabilities", "dominance", "live-ins",
      "use-after-kill", "debug-register", "schedule", "verifier",      "crash",     "value"};
  return Names.at(static_cast<std::size_t>(rule));
}

std::string_view nameOf(Severity severity) {
  constexpr std::array Names{"code", "debug-info", "note"};
  return Names.at(static_cast<std::size_t>(severity));
}

std::vector<Violation> violationsOf(std::span<const Rule> rules, const replay::Timeline &timeline,
                                    const replay::State &state) {
  constexpr std::array Checks{checkSuccessors, checkPredecessors, checkPhis,  checkProbabilities,
                              checkDominance,  checkLiveIns,      checkKills, checkDebugRegisters};
  Inspection inspection(timeline, state);
  for (const Rule rule : rules) {
    inspection.rule = rule;
    Checks.at(static_cast<std::size_t>(rule))(inspection);
  }
  return std::move(inspection.found);
}

std::vector<Violation> violationsOfSchedule(const replay::State &state) {
  const replay::ScheduleState &schedule = state.schedule;
  const replay::Names names(state, nullptr);
  const std::vector<trace::UnitNumber> &order = schedule.result->order;
  std::vector<std::size_t> places(schedule.units.size());
  for (std::size_t place = 0; place < order.size(); ++place)
    places[order[place]] = place;
  // An order that is put back was there before the scheduler made edges of its own.
  const bool asItWas = !schedule.region->strategy.empty() && std::ranges::is_sorted(order);
  std::vector<Violation> found;
  for (const trace::UnitNumber number : order)
    for (const trace::Dependence &edge : schedule.units[number]->preds)
      // A weak edge, as those of a cluster are, is only a wish.
      if (places[edge.unit] > places[number] && edge.kind != trace::DependenceKind::Weak &&
          edge.kind != trace::DependenceKind::Cluster &&
          (edge.kind != trace::DependenceKind::Artificial || !asItWas))
        found.push_back(
            {Rule::Schedule, schedule.region->block, schedule.units[number]->instruction, edge.unit,
             fmt::format("{} is scheduled before {}, against their edge: {}.", names.unit(number),
                         names.unit(edge.unit), replay::describe(edge))});
  return found;
}

} // namespace cglens::analysis
