#include "engine/record/scheduling/machine_region.h"

#include "engine/record/recording.h"
#include "engine/record/scheduling/describe_unit.h"

#include <llvm/Demangle/Demangle.h>

namespace cglens::record {
namespace {

using trace::LatencySource;

struct OpenRegion {
  std::unique_ptr<MachineRegion> region;
};

} // namespace

MachineRegion *MachineRegion::active() {
  const auto *open = Recording::state<OpenRegion>();
  return open != nullptr ? open->region.get() : nullptr;
}

void MachineRegion::begin(FunctionRecording &function, llvm::ScheduleDAGInstrs &dag) {
  end(function);
  function.state<OpenRegion>().region = std::make_unique<MachineRegion>(function, dag);
  function.beforePassEnds([&function] { end(function); });
}

void MachineRegion::end(FunctionRecording &function) {
  if (const auto last = std::exchange(function.state<OpenRegion>().region, nullptr))
    last->close();
}

void MachineRegion::operandTimed(const llvm::MachineInstr *def, const llvm::MachineInstr *use,
                                 unsigned latency) {
  if (block_ == nullptr)
    timings_[{def, use}].push_back(latency);
}

trace::Unit MachineRegion::describe(const llvm::SUnit &unit) const {
  const llvm::TargetSchedModel &model = *dag_.getSchedModel();
  const auto classOf = [&](const llvm::SUnit &of) {
    return model.hasInstrSchedModel() ? model.resolveSchedClass(of.getInstr()) : nullptr;
  };
  const auto sourceOf = [&](const llvm::SUnit &def) {
    if (model.hasInstrItineraries())
      return LatencySource::Itinerary;
    const llvm::MCSchedClassDesc *schedClass = classOf(def);
    return schedClass != nullptr && schedClass->isValid() ? LatencySource::MachineModel
                                                          : LatencySource::Default;
  };
  trace::Unit result = describeUnit(unit, dag_.TRI, [&](const llvm::SDep &edge) {
    const llvm::SUnit &def = *edge.getSUnit();
    const auto asked = timings_.find({def.getInstr(), unit.getInstr()});
    if (edge.getKind() == llvm::SDep::Output)
      return sourceOf(def);
    if (edge.isCtrl() || asked == timings_.end())
      return LatencySource::Fixed;
    return llvm::is_contained(asked->second, edge.getLatency()) ? sourceOf(def)
                                                                : LatencySource::TargetAdjustment;
  });
  origins_.annotate(result, unit, dag_);
  result.source = sourceOf(unit);
  result.instruction = function_.machine(dag_.MF).idOf(unit.getInstr());
  if (const llvm::MCSchedClassDesc *schedClass = classOf(unit))
    result.schedClass =
        static_cast<std::uint32_t>(schedClass - model.getMCSchedModel()->getSchedClassDesc(0));
  return result;
}

trace::ScheduleDelta MachineRegion::describeGraph(DynamicClass strategy, bool countsCycles) {
  const RegionNames &names = state<RegionNames>();
  block_ = dag_.BB;
  function_.look();
  function_.openGroup();
  trace::ScheduleDelta graph{
      .opens = {{function_.tables().newRegion(), function_.machine(dag_.MF).idOf(block_),
                 names.scheduler.empty() ? function_.pass().name : names.scheduler,
                 strategy.shortName(), countsCycles, origins_.mutations(), names.stage}}};
  graph.units.reserve(dag_.SUnits.size());
  for (const llvm::SUnit &unit : dag_.SUnits) {
    graph.units.push_back(describe(unit));
    instructions_.push_back(unit.getInstr());
  }
  return graph;
}

void MachineRegion::open(DynamicClass strategy, bool countsCycles) {
  if (!isOpen())
    function_.write(
        {.event = trace::event::SchedBuild{}, .schedule = describeGraph(strategy, countsCycles)});
}

void MachineRegion::openLoop(llvm::function_ref<void(trace::ScheduleDelta &)> amend) {
  trace::ScheduleDelta graph = describeGraph(DynamicClass(dag_), true);
  amend(graph);
  function_.write({.event = trace::event::SchedBuild{}, .schedule = std::move(graph)});
}

void MachineRegion::closeLoop(trace::Step closer) {
  block_ = nullptr;
  function_.closeGroup(std::move(closer));
}

void MachineRegion::writePick(const llvm::SUnit &unit, bool topDown, unsigned cycle,
                              trace::Sighting sighting) {
  pick_.unit = numberOf(unit);
  pick_.topDown = topDown;
  pick_.cycle = cycle;
  std::erase_if(pick_.pending, [&](const trace::Waiting &one) { return one.unit == unit.NodeNum; });
  trimStall(pick_, std::exchange(nextCycles_[topDown ? 1 : 0], cycle + 1));
  picks_[topDown ? 1 : 0].push_back(numberOf(unit));
  lastTopDown_ = topDown;
  function_.write({.event = std::exchange(pick_, {}), .sighting = sighting});
}

void MachineRegion::noteMoves() {
  std::vector<trace::UnitNumber> &picks = picks_[lastTopDown_ ? 1 : 0];
  if (picks.empty())
    return;
  const llvm::SUnit &latest = dag_.SUnits[picks.back()];
  const auto isTied = [&](const llvm::SUnit *unit) {
    return llvm::any_of(lastTopDown_ ? latest.Preds : latest.Succs, [&](const llvm::SDep &edge) {
      return edge.getSUnit() == unit && edge.getKind() == llvm::SDep::Data &&
             llvm::Register(edge.getReg()).isPhysical();
    });
  };
  // Its neighbours on the side that is scheduled, as long as a physical register ties them to it.
  std::vector<trace::UnitNumber> neighbours;
  for (llvm::MachineInstr *next = latest.getInstr();
       (next = lastTopDown_ ? next->getPrevNode() : next->getNextNode()) != nullptr;) {
    if (next->isDebugInstr() || next->isInsideBundle())
      continue;
    const llvm::SUnit *unit = dag_.getSUnit(next);
    if (unit == nullptr || !isTied(unit))
      break;
    neighbours.insert(neighbours.begin(), numberOf(*unit));
  }
  if (neighbours.size() >= picks.size() ||
      std::equal(neighbours.rbegin(), neighbours.rend(), picks.rbegin() + 1))
    return;
  std::erase_if(picks,
                [&](trace::UnitNumber unit) { return llvm::is_contained(neighbours, unit); });
  picks.insert(picks.end() - 1, neighbours.begin(), neighbours.end());
  function_.write({trace::event::SchedMove{std::move(neighbours)}});
}

// The order is read from the block, not from the picks: a strategy may put the old one back.
void MachineRegion::close() {
  if (block_ == nullptr)
    return;
  llvm::SmallDenseMap<const llvm::MachineInstr *, trace::UnitNumber, 32> units;
  for (const llvm::MachineInstr *instruction : instructions_)
    units.try_emplace(instruction, units.size());
  MachineShadow &shadow = function_.machine(*block_->getParent());
  trace::event::SchedRegion result;
  for (const llvm::MachineInstr &instruction : *block_)
    if (const auto unit = units.find(&instruction); unit != units.end())
      result.order.push_back(unit->second);
    else if (insertsNoOps_ && !instruction.isDebugInstr() && !shadow.idOf(&instruction))
      ++result.noOps;
  shadow.touch(block_);
  function_.closeGroup(
      {.event = std::move(result), .code = function_.takeEdits(Scrutiny::NewOnly)});
}

} // namespace cglens::record
