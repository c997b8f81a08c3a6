#include "engine/record/scheduling/dag_region.h"

#include "engine/record/scheduling/ask_target.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/duel.h"

#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/MC/MCInstrItineraries.h>

namespace cglens::record {

namespace event = trace::event;
using trace::LatencySource;

DagRegion::DagRegion(FunctionRecording &function, DagShadow &dag, ScheduleDAGSDNodes &scheduler,
                     trace::BlockId block)
    : function_(function), dag_(dag), scheduler_(scheduler),
      forcesLatencies_(forcesUnitLatencies(scheduler)), id_(function.tables().newRegion()),
      opens_({.opens = trace::Region{id_, block, nameOf(scheduler)},
              .answers = askTarget(scheduler, dag, function.tables())}) {
  for (const llvm::SDNode &node : dag.DAG.allnodes())
    if (node.getGluedNode() != nullptr)
      gluedBefore_.insert(&node);
}

LatencySource DagRegion::sourceOf(const llvm::SUnit &unit) const {
  if (unit.getNode() == nullptr || unit.getNode()->getOpcode() == llvm::ISD::TokenFactor)
    return LatencySource::Fixed;
  if (forcesLatencies_)
    return LatencySource::Forced;
  const bool timed = scheduler_.itineraries != nullptr && !scheduler_.itineraries->isEmpty();
  return timed ? LatencySource::Itinerary : LatencySource::Default;
}

void DagRegion::operandTimed(llvm::SDNode *def, llvm::SDNode *use, unsigned index,
                             const llvm::SDep &edge) {
  Timing timing{edge.getLatency(), sourceOf(*edge.getSUnit())};
  if (use->getOpcode() == llvm::ISD::CopyToReg &&
      scheduler_.TII->getOperandLatency(scheduler_.itineraries, def,
                                        use->getOperand(index).getResNo(), use,
                                        index) == edge.getLatency() + 1)
    timing.source = LatencySource::LiveOutDiscount;
  timings_[{def->getNodeId(), use->getNodeId()}].push_back(timing);
}

LatencySource DagRegion::sourceOf(const llvm::SUnit &user, const llvm::SDep &edge) const {
  if (edge.isCtrl())
    return LatencySource::Fixed;
  const auto asked = timings_.find({edge.getSUnit()->OrigNode->NodeNum, user.OrigNode->NodeNum});
  if (asked == timings_.end())
    return sourceOf(*edge.getSUnit());
  const auto *const same = llvm::find_if(
      asked->second, [&](const Timing &one) { return one.latency == edge.getLatency(); });
  return same != asked->second.end() ? same->source : LatencySource::TargetAdjustment;
}

std::vector<trace::NodeId> DagRegion::nodesOf(const llvm::SUnit &unit) const {
  std::vector<trace::NodeId> nodes;
  for (const llvm::SDNode *node = unit.getNode(); node != nullptr; node = node->getGluedNode())
    if (const trace::NodeId id = dag_.idOf(node))
      nodes.push_back(id);
  std::ranges::reverse(nodes);
  return nodes;
}

trace::Unit DagRegion::describe(const llvm::SUnit &unit) const {
  trace::Unit result = describeUnit(unit, scheduler_.TRI,
                                    [&](const llvm::SDep &edge) { return sourceOf(unit, edge); });
  result.nodes = nodesOf(unit);
  result.source = sourceOf(unit);
  if (unit.CopySrcRC != nullptr && unit.CopyDstRC != nullptr)
    result.copy = std::string(scheduler_.TRI->getRegClassName(unit.CopySrcRC)) + " to " +
                  scheduler_.TRI->getRegClassName(unit.CopyDstRC);
  return result;
}

// The only glue that building adds is between neighbouring loads.
std::optional<event::SchedCluster> DagRegion::clusterOf(const llvm::SUnit &unit) const {
  std::vector<llvm::SDNode *> loads;
  for (llvm::SDNode *node = unit.getNode(); node->getGluedNode() != nullptr;
       node = node->getGluedNode())
    if (!gluedBefore_.contains(node)) {
      if (loads.empty())
        loads.push_back(node);
      loads.push_back(node->getGluedNode());
    }
  if (loads.empty())
    return std::nullopt;
  std::ranges::reverse(loads);
  event::SchedCluster cluster{.offsets = std::vector<std::int64_t>(loads.size())};
  for (std::size_t index = 0; index < loads.size(); ++index) {
    cluster.nodes.push_back(dag_.idOf(loads[index]));
    if (index > 0)
      scheduler_.TII->areLoadsFromSameBasePtr(loads[0], loads[index], cluster.offsets[0],
                                              cluster.offsets[index]);
  }
  for (const llvm::SDValue operand : loads[0]->op_values())
    if (llvm::is_contained(loads[1]->op_values(), operand)) {
      cluster.base = {dag_.idOf(operand.getNode()), operand.getResNo()};
      break;
    }
  return cluster;
}

void DagRegion::writeBuildStep(trace::Event event, std::optional<trace::DagDelta> &delta) {
  trace::Step step{.event = std::move(event),
                   .sighting = trace::Sighting::Derived,
                   .dag = std::exchange(delta, std::nullopt)};
  step.schedule = std::exchange(opens_, std::nullopt);
  function_.write(std::move(step));
}

// One call of LLVM's does all of this, so the stages are told from its result.
void DagRegion::built() {
  std::optional<trace::DagDelta> delta = dag_.readAll();
  for (const llvm::SUnit &unit : scheduler_.SUnits)
    if (auto cluster = clusterOf(unit))
      writeBuildStep(std::move(*cluster), delta);
  if (!scheduler_.SUnits.empty())
    writeBuildStep(event::SchedPassive{}, delta);
  for (const llvm::SUnit &unit : scheduler_.SUnits)
    if (unit.getNode()->getGluedNode() != nullptr)
      writeBuildStep(event::SchedGlue{nodesOf(unit), numberOf(unit)}, delta);
  write({.event = event::SchedBuild{}, .dag = std::move(delta)});
  watcher_ = watchPicks(scheduler_);
  scheduling_ = true;
}

void DagRegion::write(trace::Step step) {
  if (scheduling_ && unitsWritten_ < scheduler_.SUnits.size())
    step.dag = dag_.readAll();
  while (unitsWritten_ < scheduler_.SUnits.size())
    changed_.push_back(static_cast<trace::UnitNumber>(unitsWritten_++));
  if (opens_ || !changed_.empty()) {
    step.schedule = std::exchange(opens_, std::nullopt).value_or(trace::ScheduleDelta());
    llvm::sort(changed_);
    changed_.erase(llvm::unique(changed_), changed_.end());
    for (const trace::UnitNumber number : std::exchange(changed_, {}))
      if (number < unitsWritten_)
        step.schedule->units.push_back(describe(scheduler_.SUnits[number]));
  }
  function_.write(std::move(step));
}

void DagRegion::settle() {
  if (!scheduling_)
    return;
  event::SchedBacktrack backtrack;
  while (!picks_.empty() && !scheduler_.SUnits[picks_.back()].isScheduled) {
    backtrack.units.push_back(picks_.back());
    picks_.pop_back();
  }
  const auto added = llvm::ArrayRef(scheduler_.SUnits).drop_front(unitsWritten_);
  if (backtrack.units.empty() && added.empty())
    return;
  const std::vector<trace::Waiting> blocked =
      watcher_ ? watcher_->blocked() : std::vector<trace::Waiting>();
  if (!backtrack.units.empty())
    write({event::SchedBacktrack{std::move(backtrack.units), blocked}});
  if (added.empty())
    return;
  std::vector<trace::UnitNumber> numbers;
  for (const llvm::SUnit &unit : added)
    numbers.push_back(numberOf(unit));
  if (added.front().getNode() == nullptr)
    write({event::SchedCopy{numbers, blocked}});
  else if (added.front().OrigNode != &added.front())
    write({event::SchedClone{numberOf(*added.front().OrigNode), numbers.front(), blocked}});
  else
    write({event::SchedUnfold{numbers, blocked}});
}

void DagRegion::unitRaised(const llvm::SUnit &unit, unsigned cycle, bool topDown) {
  // While one pick is under way, the scheduler raises that unit's neighbours too.
  const auto &sequence = scheduler_.sequence;
  const llvm::SUnit *latest = sequence.empty() ? nullptr : sequence.back();
  const bool isPick = topDown ? latest == &unit : latest == nullptr || latest->isScheduled;
  if (!scheduling_ || !isPick)
    return;
  settle();
  event::SchedPick pick = watcher_ ? watcher_->explain(unit, cycle) : event::SchedPick();
  pick.unit = numberOf(unit);
  pick.cycle = cycle;
  pick.topDown = topDown;
  trimStall(pick, std::exchange(nextCycle_, cycle + 1));
  picks_.push_back(numberOf(unit));
  const trace::Sighting sighting = sightingOfDerived(pick);
  write({.event = std::move(pick), .sighting = sighting});
}

event::SchedRegion DagRegion::scheduled() {
  if (!scheduling_)
    built(); // The linearizer makes no units.
  scheduling_ = false;
  watcher_.reset();
  return {numbersOf(scheduler_.sequence),
          static_cast<std::uint32_t>(llvm::count(scheduler_.sequence, nullptr))};
}

} // namespace cglens::record
