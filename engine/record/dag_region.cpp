#include "engine/record/dag_region.h"

#include "engine/record/shadow/holes.h"

#include <llvm/CodeGen/TargetRegisterInfo.h>

namespace cglens::record {
namespace {

namespace event = trace::event;
using trace::DependenceKind;

std::string nameOf(const ScheduleDAGSDNodes &scheduler) {
  llvm::StringRef type = typeid(scheduler).name();
  if (type.contains("RRList")) {
    const llvm::SchedulingPriorityQueue &queue =
        *static_cast<const ScheduleDAGRRList &>(scheduler).available;
    type = typeid(queue).name();
  }
  for (const auto &[part, name] : {std::pair{"src_ls_rr_sort", "source"},
                                   {"bu_ls_rr_sort", "list-burr"},
                                   {"hybrid_ls_rr_sort", "list-hybrid"},
                                   {"ilp_ls_rr_sort", "list-ilp"},
                                   {"ScheduleDAGFast", "fast"},
                                   {"ScheduleDAGLinearize", "linearize"},
                                   {"ScheduleDAGVLIW", "vliw-td"}})
    if (type.contains(part))
      return name;
  return type.str();
}

DependenceKind kindOf(const llvm::SDep &edge) {
  switch (edge.getKind()) {
  case llvm::SDep::Data:
    return DependenceKind::Data;
  case llvm::SDep::Anti:
    return DependenceKind::Anti;
  case llvm::SDep::Output:
    return DependenceKind::Output;
  case llvm::SDep::Order:
    break;
  }
  if (edge.isWeak())
    return edge.isCluster() ? DependenceKind::Cluster : DependenceKind::Weak;
  return edge.isArtificial() ? DependenceKind::Artificial : DependenceKind::Order;
}

} // namespace

DagRegion::DagRegion(FunctionRecording &function, const ScheduleDAGSDNodes &scheduler,
                     llvm::SelectionDAG &dag, const llvm::MachineBasicBlock &block)
    : function_(function), scheduler_(scheduler), machine_(function.machine(*block.getParent())),
      dag_(dag, machine_.idOf(&block), function.tables(), function.slots()),
      opens_({function.tables().newRegion(), machine_.idOf(&block), nameOf(scheduler)}) {
  function.look();
  function.openGroup();
}

trace::Unit DagRegion::describe(const llvm::SUnit &unit) const {
  trace::Unit result{.number = unit.NodeNum, .latency = unit.Latency};
  for (const llvm::SDNode *node = unit.getNode(); node != nullptr; node = node->getGluedNode())
    if (const trace::NodeId id = dag_.idOf(node))
      result.nodes.push_back(id);
  std::ranges::reverse(result.nodes);
  for (const llvm::SDep &edge : unit.Preds) {
    if (edge.getSUnit()->isBoundaryNode())
      continue;
    trace::Dependence &pred = result.preds.emplace_back(
        trace::Dependence{edge.getSUnit()->NodeNum, kindOf(edge), edge.getLatency()});
    if (edge.getKind() != llvm::SDep::Order && edge.getReg())
      llvm::raw_string_ostream(pred.reg) << llvm::printReg(edge.getReg(), scheduler_.TRI);
  }
  result.flags =
      flagsOf<trace::Unit::Flag>({{trace::Unit::Call, unit.isCall},
                                  {trace::Unit::TwoAddress, unit.isTwoAddress},
                                  {trace::Unit::Commutable, unit.isCommutable},
                                  {trace::Unit::PhysicalDefs, unit.hasPhysRegDefs},
                                  {trace::Unit::PhysicalClobbers, unit.hasPhysRegClobbers}});
  if (unit.CopySrcRC != nullptr && unit.CopyDstRC != nullptr)
    result.copy = std::string(scheduler_.TRI->getRegClassName(unit.CopySrcRC)) + " to " +
                  scheduler_.TRI->getRegClassName(unit.CopyDstRC);
  return result;
}

void DagRegion::write(trace::Event event) {
  trace::Step step{std::move(event)};
  if (opens_ || unitsWritten_ < scheduler_.SUnits.size())
    step.dag = dag_.readAll();
  while (unitsWritten_ < scheduler_.SUnits.size())
    changed_.push_back(static_cast<trace::UnitNumber>(unitsWritten_++));
  if (opens_ || !changed_.empty()) {
    step.schedule = {.opens = std::exchange(opens_, std::nullopt)};
    llvm::sort(changed_);
    changed_.erase(llvm::unique(changed_), changed_.end());
    for (const trace::UnitNumber number : std::exchange(changed_, {}))
      if (number < unitsWritten_)
        step.schedule->units.push_back(describe(scheduler_.SUnits[number]));
  }
  function_.write(std::move(step));
}

void DagRegion::built() {
  write(event::SchedBuild{});
  scheduling_ = true;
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
  if (!backtrack.units.empty())
    write(std::move(backtrack));
  if (added.empty())
    return;
  std::vector<trace::UnitNumber> numbers;
  for (const llvm::SUnit &unit : added)
    numbers.push_back(unit.NodeNum);
  if (added.front().getNode() == nullptr)
    write(event::SchedCopy{numbers});
  else if (added.front().OrigNode != &added.front())
    write(event::SchedClone{added.front().OrigNode->NodeNum, numbers.front()});
  else
    write(event::SchedUnfold{numbers});
}

void DagRegion::unitRaised(const llvm::SUnit &unit, unsigned cycle, bool topDown) {
  // While one pick is under way, the scheduler raises that unit's neighbours too.
  const auto &sequence = scheduler_.sequence;
  const llvm::SUnit *latest = sequence.empty() ? nullptr : sequence.back();
  const bool isPick = topDown ? latest == &unit : latest == nullptr || latest->isScheduled;
  if (!scheduling_ || !isPick)
    return;
  settle();
  event::SchedPick pick{.unit = unit.NodeNum, .cycle = cycle, .topDown = topDown};
  for (const llvm::SUnit &other : scheduler_.SUnits)
    if (other.isAvailable && !other.isScheduled)
      pick.ready.push_back(other.NodeNum);
  picks_.push_back(unit.NodeNum);
  write(std::move(pick));
}

void DagRegion::scheduled() {
  if (!scheduling_)
    built(); // The linearizer makes no units.
  scheduling_ = false;
  for (const llvm::SUnit *unit : scheduler_.sequence)
    if (unit != nullptr)
      order_.push_back(unit->NodeNum);
}

void DagRegion::emitting(const llvm::SDNode *node) { machine_.setEmitting(dag_.idOf(node)); }

void DagRegion::close() {
  function_.closeGroup(
      {.event = event::SchedRegion{std::move(order_)}, .code = function_.takeEdits()});
}

} // namespace cglens::record
