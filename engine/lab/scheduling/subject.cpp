#include "engine/lab/scheduling/subject.h"

#include "engine/lab/scheduling/load_clusters.h"
#include "engine/lab/scheduling/unit_builder.h"

#include <algorithm>

namespace cglens::lab {

using trace::DependenceKind;
using trace::LatencySource;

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
  for (const trace::Step &one : std::ranges::subrange(first, last))
    if (const auto *emit = one.as<trace::event::SchedEmit>(); emit != nullptr && emit->latency)
      emittedLatencies_[emit->node] = *emit->latency;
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

std::optional<LatencySource> Subject::cpuLatencySource() const {
  const trace::Subtarget *cpu = timeline_->subtarget(end_);
  if (emittedLatencies_.empty() || cpu == nullptr)
    return std::nullopt;
  return cpu->model.hasItineraries    ? LatencySource::Itinerary
         : cpu->model.classes.empty() ? LatencySource::Default
                                      : LatencySource::MachineModel;
}

void Subject::retime(std::vector<trace::Unit> &units, const Settings &settings) const {
  const auto source = settings.cpuLatencies ? cpuLatencySource() : std::nullopt;
  std::vector<bool> changed(units.size());
  const auto set = [&](trace::Unit &unit, std::uint32_t latency, LatencySource from) {
    unit.latency = latency;
    unit.exitLatency = unit.exitLatency > 0 ? latency : 0;
    unit.source = from;
    changed[unit.number] = true;
  };
  for (trace::Unit &unit : units) {
    // A node that LLVM took apart while scheduling was never emitted, and keeps what it had.
    if (source && !unit.nodes.empty() && std::ranges::all_of(unit.nodes, [&](NodeId id) {
          return emittedLatencies_.contains(id);
        })) {
      std::uint32_t sum = 0;
      for (const NodeId id : unit.nodes)
        sum += emittedLatencies_.at(id);
      set(unit, sum, *source);
    }
    if (const auto own = settings.latencies.find(keyOf(unit)); own != settings.latencies.end())
      set(unit, own->second, LatencySource::Experiment);
  }
  for (trace::Unit &unit : units)
    for (trace::Dependence &edge : unit.preds)
      if (edge.kind == DependenceKind::Data && changed[edge.unit]) {
        edge.latency = units[edge.unit].latency;
        edge.source = units[edge.unit].source;
      }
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
  retime(built.units, settings);
  return built;
}

Score Subject::scoreOfLlvm(const Problem &problem, const Settings &settings) const {
  if (!llvmAddedUnits_)
    return scoreOf(problem, orderOfLlvm(problem));
  std::vector<trace::Unit> units = unitsOfLlvm();
  retime(units, settings);
  return scoreOf(buildProblem(std::move(units), {*timeline_, end_, *answers_}),
                 end_.schedule.result->order);
}

std::vector<UnitNumber> Subject::orderOfLlvm(const Problem &problem) const {
  const std::vector<UnitNumber> &theirs = end_.schedule.result->order;
  if (llvmAddedUnits_)
    return {};
  if (!isDag())
    return theirs;
  std::unordered_map<NodeId, UnitNumber> endingIn;
  for (const trace::Unit &unit : problem.units())
    endingIn.emplace(keyOf(unit).first, unit.number);
  std::vector<UnitNumber> order;
  for (const UnitNumber unit : theirs)
    for (const NodeId id : end_.schedule.units[unit]->nodes)
      if (const auto ours = endingIn.find(id); ours != endingIn.end())
        order.push_back(ours->second);
  return order;
}

} // namespace cglens::lab
