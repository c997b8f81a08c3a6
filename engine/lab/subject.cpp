#include "engine/lab/subject.h"

#include "engine/lab/load_clusters.h"
#include "engine/lab/unit_builder.h"

#include <algorithm>

namespace cglens::lab {

namespace {

using trace::DependenceKind;

void changeLatencies(std::vector<trace::Unit> &units, const Settings &settings) {
  for (trace::Unit &unit : units)
    if (const auto changed = settings.latencies.find(keyOf(unit));
        changed != settings.latencies.end()) {
      unit.latency = changed->second;
      unit.exitLatency = unit.exitLatency > 0 ? changed->second : 0;
      unit.source = trace::LatencySource::Experiment;
    }
  for (trace::Unit &unit : units)
    for (trace::Dependence &edge : unit.preds)
      if (edge.kind == DependenceKind::Data &&
          units[edge.unit].source == trace::LatencySource::Experiment) {
        edge.latency = units[edge.unit].latency;
        edge.source = trace::LatencySource::Experiment;
      }
}

} // namespace

Subject::Subject(std::shared_ptr<const replay::Timeline> timeline, replay::StepIndex step)
    : timeline_(std::move(timeline)) {
  static const trace::TargetAnswers None;
  const std::vector<trace::Step> &steps = timeline_->function().steps;
  const auto opens = [](const trace::Step &one) { return one.schedule && one.schedule->opens; };
  const trace::Region *current = timeline_->stateAfter(step).schedule.region;
  const auto first =
      current != nullptr
          ? std::ranges::find_if(steps,
                                 [&](const trace::Step &one) {
                                   return opens(one) && &*one.schedule->opens == current;
                                 })
          : std::find_if(steps.begin() + static_cast<std::ptrdiff_t>(step), steps.end(), opens);
  const auto last = std::find_if(first, steps.end(), [](const trace::Step &one) {
    return one.as<trace::event::SchedRegion>() != nullptr;
  });
  if (first != steps.end() && first->schedule && first->schedule->opens &&
      first->schedule->opens->isLoop)
    throw NoSubject(
        "This is the pipeliner's graph of a loop, and the lab has no modulo scheduler.");
  if (last == steps.end())
    throw NoSubject("No region of this function is scheduled to its end.");
  end_ = timeline_->stateAfter(static_cast<replay::StepIndex>(last - steps.begin()));
  if (end_.schedule.result == nullptr || end_.schedule.result->order.empty())
    throw NoSubject("This scheduler makes no units to experiment with.");
  answers_ = first->schedule && first->schedule->answers ? &*first->schedule->answers : &None;
  timeline_->seek(origin_, static_cast<std::size_t>(first - steps.begin()) + (isDag() ? 0 : 1));
  llvmAddedUnits_ = build({}).units.size() != end_.schedule.units.size();
}

/// Less the edges that are only a scheduler's wishes.
std::vector<trace::Unit> Subject::unitsOfLlvm() const {
  std::vector<trace::Unit> units;
  for (const trace::Unit *unit : end_.schedule.units)
    std::erase_if(units.emplace_back(*unit).preds, [&](const trace::Dependence &edge) {
      return edge.kind == DependenceKind::Weak || edge.kind == DependenceKind::Cluster ||
             (isDag() && edge.kind == DependenceKind::Artificial);
    });
  return units;
}

Built Subject::build(const Settings &settings) const {
  Built built;
  if (isDag()) {
    WorkingDag dag(origin_.dag, *answers_);
    if (settings.clusters)
      built.clusters = clusterLoads(dag);
    for (const auto &[id, version] : dag.changed())
      built.glued.push_back(version);
    built.units = buildUnits(dag, replay::Names(origin_, timeline_->subtarget(origin_)));
  } else {
    built.units = unitsOfLlvm();
  }
  changeLatencies(built.units, settings);
  return built;
}

Score Subject::scoreOfLlvm(const Problem &problem, const Settings &settings) const {
  const std::vector<UnitNumber> &theirs = end_.schedule.result->order;
  if (llvmAddedUnits_) {
    std::vector<trace::Unit> units = unitsOfLlvm();
    changeLatencies(units, settings);
    return scoreOf(buildProblem(std::move(units), {*timeline_, end_, *answers_}), theirs);
  }
  if (!isDag())
    return scoreOf(problem, theirs);
  std::unordered_map<NodeId, UnitNumber> endingIn;
  for (const trace::Unit &unit : problem.units())
    endingIn.emplace(keyOf(unit).first, unit.number);
  std::vector<UnitNumber> order;
  for (const UnitNumber unit : theirs)
    for (const NodeId id : end_.schedule.units[unit]->nodes)
      if (const auto ours = endingIn.find(id); ours != endingIn.end())
        order.push_back(ours->second);
  return scoreOf(problem, order);
}

} // namespace cglens::lab
