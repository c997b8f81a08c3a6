#include "engine/record/scheduling/describe_unit.h"

#include "engine/record/shadow/flags.h"

#include <llvm/CodeGen/TargetRegisterInfo.h>

namespace cglens::record {
namespace {

using trace::DependenceKind;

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

trace::Unit describeUnit(const llvm::SUnit &unit, const llvm::TargetRegisterInfo *registers,
                         SourceOfEdge sourceOf) {
  static_assert(llvm::Sched::Last == static_cast<int>(trace::Preference::Last));
  trace::Unit result{.number = numberOf(unit),
                     .latency = unit.Latency,
                     .preference = static_cast<trace::Preference>(unit.SchedulingPref)};
  result.preds.reserve(unit.Preds.size());
  for (const llvm::SDep &edge : unit.Preds) {
    if (edge.getSUnit()->isBoundaryNode())
      continue;
    trace::Dependence &pred = result.preds.emplace_back(trace::Dependence{
        numberOf(*edge.getSUnit()), kindOf(edge), edge.getLatency(), {}, sourceOf(edge)});
    if (edge.getKind() != llvm::SDep::Order && edge.getReg())
      llvm::raw_string_ostream(pred.reg) << llvm::printReg(edge.getReg(), registers);
  }
  for (const llvm::SDep &edge : unit.Succs)
    if (edge.getSUnit()->isBoundaryNode())
      result.exitLatency = std::max(result.exitLatency, edge.getLatency());
  result.flags =
      flagsOf<trace::Unit::Flag>({{trace::Unit::Call, unit.isCall},
                                  {trace::Unit::TwoAddress, unit.isTwoAddress},
                                  {trace::Unit::Commutable, unit.isCommutable},
                                  {trace::Unit::PhysicalDefs, unit.hasPhysRegDefs},
                                  {trace::Unit::PhysicalClobbers, unit.hasPhysRegClobbers}});
  return result;
}

void trimStall(trace::event::SchedPick &pick, unsigned firstFreeCycle) {
  if (pick.stall && pick.cycle > firstFreeCycle)
    pick.stall->cycles = std::min(pick.stall->cycles, pick.cycle - firstFreeCycle);
  else
    pick.stall.reset();
}

std::vector<trace::UnitNumber> numbersOf(llvm::ArrayRef<llvm::SUnit *> units) {
  std::vector<trace::UnitNumber> numbers;
  numbers.reserve(units.size());
  for (const llvm::SUnit *unit : units)
    if (unit != nullptr)
      numbers.push_back(numberOf(*unit));
  return numbers;
}

} // namespace cglens::record
