#include "engine/record/scheduling/pipelining/loop_study.h"

#include "engine/record/probes/flag_value.h"
#include "engine/record/scheduling/describe_unit.h"

#if LLVM_VERSION_MAJOR >= 22
namespace cglens::record {

using llvm::SUnit;
using trace::DependenceKind;
using trace::event::PipelineTry;
using Setback = PipelineTry::Setback;

void LoopStudy::addCarriedEdges(trace::ScheduleDelta &graph) const {
  std::vector<trace::CarriedEdge> carried;
  const auto addOrder = [&](const SUnit &from, const SUnit &to, DependenceKind kind) {
    const trace::CarriedEdge edge{numberOf(to),
                                  {.unit = numberOf(from),
                                   .kind = kind,
                                   .latency = 1,
                                   .tie = kind == DependenceKind::Order
                                              ? trace::MemoryTie::AcrossIterations
                                              : trace::MemoryTie::None}};
    if (!llvm::is_contained(carried, edge))
      carried.push_back(edge);
  };
  for (const SUnit &unit : dag_.SUnits) {
    std::erase_if(graph.units[unit.NodeNum].preds, [&](const trace::Dependence &edge) {
      return edge.kind == DependenceKind::Anti && dag_.SUnits[edge.unit].getInstr()->isPHI();
    });
    for (const llvm::SwingSchedulerDDGEdge &edge : dag_.DDG->getInEdges(&unit))
      if (edge.getSrc()->isBoundaryNode()) {
        continue;
      } else if (edge.getDistance() > 0) {
        trace::Dependence value{numberOf(*edge.getSrc()), DependenceKind::Data, edge.getLatency()};
        llvm::raw_string_ostream(value.reg) << llvm::printReg(edge.getReg(), dag_.TRI);
        carried.push_back({numberOf(unit), std::move(value), edge.getDistance()});
      } else if (dag_.isLoopCarriedDep(edge)) {
        addOrder(unit, *edge.getSrc(),
                 edge.isOutputDep() ? DependenceKind::Output : DependenceKind::Order);
      }
  }
  for (const llvm::SwingSchedulerDDGEdge &edge : dag_.DDG->ValidationOnlyEdges)
    addOrder(*edge.getSrc(), *edge.getDst(), DependenceKind::Order);
  if (graph.opens) {
    graph.opens->isLoop = true;
    graph.opens->carried = std::move(carried);
  }
}

trace::event::PipelineBounds LoopStudy::bounds() const {
  trace::event::PipelineBounds step{.interval = dag_.MII,
                                    .resourceBound = dag_.calculateResMII(),
                                    .demands = reservations_.demands(),
                                    .order = numbersOf(dag_.NodeOrder.getArrayRef())};
  llvm::SwingSchedulerDAG::NodeSetType circuits;
  dag_.findCircuits(circuits);
  step.recurrenceBound = dag_.calculateRecMII(circuits);
  for (llvm::NodeSet &circuit : circuits)
    if (step.recurrence.empty() && std::cmp_equal(circuit.getRecMII(), step.recurrenceBound))
      step.recurrence = numbersOf(circuit.Nodes.getArrayRef());
  // Of those that reach the bound, the one that is fullest before rounding up.
  double fullest = 0;
  for (const trace::Demand &demand : step.demands)
    if (const double load = static_cast<double>(demand.uses) / demand.capacity;
        demand.cycles() == step.resourceBound && load > fullest)
      std::tie(fullest, step.resource) = std::pair(load, demand.resource);
  for (const SUnit &unit : dag_.SUnits)
    if (reservations_.uses(*unit.getInstr(), step.resource))
      step.users.push_back(numberOf(unit));
  return step;
}

std::pair<std::vector<trace::Issue>, std::vector<trace::Booking>>
LoopStudy::placesIn(const llvm::SMSchedule &schedule) const {
  const auto interval = static_cast<unsigned>(schedule.getInitiationInterval());
  std::vector<trace::Issue> issues;
  std::vector<std::pair<const llvm::MachineInstr *, unsigned>> cycles;
  for (SUnit *unit : dag_.NodeOrder)
    if (const auto placed = schedule.InstrToCycle.find(unit);
        placed != schedule.InstrToCycle.end()) {
      const auto cycle = static_cast<unsigned>(placed->second - schedule.getFirstCycle());
      issues.push_back({code_.idOf(unit->getInstr()), cycle, cycle / interval});
      cycles.emplace_back(unit->getInstr(), cycle);
    }
  return {std::move(issues), reservations_.tableOf(cycles, interval)};
}

// A unit is tried for one interval's worth of cycles, starting next to its placed neighbours.
Setback LoopStudy::place(SUnit &unit, llvm::SMSchedule &schedule, int &earliest,
                         int &latest) const {
  const int interval = schedule.getInitiationInterval();
  earliest = INT_MIN;
  latest = INT_MAX;
  schedule.computeStart(&unit, &earliest, &latest, interval, &dag_);
  if (earliest > latest)
    return Setback::Edges;
  const bool hasUsers = latest != INT_MAX;
  const bool upwards =
      hasUsers && (earliest == INT_MIN || unit.getInstr()->isPHI() ||
                   schedule.onlyHasLoopCarriedOutputOrOrderPreds(&unit, dag_.getDDG()));
  if (earliest == INT_MIN)
    earliest = hasUsers ? latest - interval + 1 : schedule.getFirstCycle() + dag_.getASAP(&unit);
  latest = std::min(latest, earliest + interval - 1);
  if (!schedule.insert(&unit, upwards ? latest : earliest, upwards ? earliest : latest, interval))
    return Setback::Resources;
  const int most = flagValue<int>("pipeliner-max-stages").value_or(-1);
  return most >= 0 && std::cmp_greater(schedule.getMaxStageCount(), most) ? Setback::Stages
                                                                          : Setback::None;
}

PipelineTry LoopStudy::attempt(unsigned interval) const {
  llvm::SMSchedule schedule(&dag_.MF, &dag_);
  schedule.setInitiationInterval(static_cast<int>(interval));
  PipelineTry step{.interval = interval};
  for (SUnit *unit : dag_.NodeOrder) {
    int earliest = 0;
    int latest = 0;
    if (step.setback = place(*unit, schedule, earliest, latest); step.setback == Setback::None)
      continue;
    step.unit = numberOf(*unit);
    step.earliest = earliest - schedule.getFirstCycle();
    step.latest = latest - schedule.getFirstCycle();
    describe(schedule, step);
    return step;
  }
  const std::vector<trace::Issue> unmoved = placesIn(schedule).first;
  step.setback = !dag_.DDG->isValidSchedule(schedule) ? Setback::CarriedOrder
                 : !schedule.normalizeNonPipelinedInstructions(&dag_, dag_.LoopPipelinerInfo)
                     ? Setback::LoopControl
                 : !schedule.isValidSchedule(&dag_) ? Setback::PhysicalRegister
                                                    : Setback::None;
  describe(schedule, step);
  for (const auto &[now, before] : llvm::zip(step.issues, unmoved))
    now.pulledUp = now.cycle != before.cycle;
  return step;
}

std::vector<PipelineTry> LoopStudy::attempts(const llvm::SMSchedule *found) const {
  const unsigned last =
      found != nullptr ? static_cast<unsigned>(found->getInitiationInterval()) : dag_.MAX_II;
  const bool mindsPressure = flagValue<bool>("pipeliner-register-pressure").value_or(false);
  std::vector<PipelineTry> all;
  for (unsigned interval = dag_.MII; interval <= last && !dag_.NodeOrder.empty(); ++interval) {
    PipelineTry &step = all.emplace_back(attempt(interval));
    if (found != nullptr && interval == last) {
      if (step.setback != Setback::None ||
          !std::ranges::equal(step.issues, placesIn(*found).first, {}, &trace::Issue::cycle,
                              &trace::Issue::cycle))
        return {};
    } else if (step.setback == Setback::None) {
      if (!mindsPressure)
        return {};
      step.setback = Setback::Pressure; // That is the one test which is not made again.
    }
  }
  return all;
}

} // namespace cglens::record
#endif
