#include "engine/record/scheduling/list_priorities.h"

#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/Support/CommandLine.h>

namespace cglens::record {
namespace {

using llvm::SDep;
using llvm::SUnit;
using trace::Reason;
namespace ISD = llvm::ISD;

template <class T> T flag(llvm::StringRef name) {
  return static_cast<const llvm::cl::opt<T> *>(llvm::cl::getRegisteredOptions().lookup(name))
      ->getValue();
}

/// The criteria that llc's flags switch on and off.
struct Criteria {
  bool cycles = !flag<bool>("disable-sched-cycles");
  bool physicalJoin = !flag<bool>("disable-sched-physreg-join");
  bool pressure = !flag<bool>("disable-sched-reg-pressure");
  bool liveUses = !flag<bool>("disable-sched-live-uses");
  bool stalls = !flag<bool>("disable-sched-stalls");
  bool criticalPath = !flag<bool>("disable-sched-critical-path");
  bool height = !flag<bool>("disable-sched-height");
  int window = flag<int>("max-sched-reorder");
};

const Criteria &criteria() {
  static const Criteria Chosen;
  return Chosen;
}

unsigned opcodeOf(const SUnit &unit) {
  return unit.getNode() != nullptr ? unit.getNode()->getOpcode() : 0;
}
bool isCall(const SUnit &unit) { return unit.isCall; }
auto dataEdges(llvm::ArrayRef<SDep> edges) {
  return llvm::make_filter_range(edges, [](const SDep &edge) { return !edge.isCtrl(); });
}

/// Later in the source wins, and a unit with no place in the source wins over all.
void bySourceOrder(Duel &duel) {
  const auto order = [](const SUnit &unit) {
    return unit.getNode() != nullptr ? unit.getNode()->getIROrder() : 0;
  };
  if (duel.either([&](const SUnit &unit) { return order(unit) == 0; }))
    duel.lower(Reason::SourceOrder, order);
  else
    duel.higher(Reason::SourceOrder, order);
}

/// Copies and the like, and units with no operands, belong next to their uses.
bool belongsByItsUses(const SUnit &unit) {
  return llvm::is_contained<unsigned>(
             {ISD::TokenFactor, ISD::CopyToReg, llvm::TargetOpcode::EXTRACT_SUBREG,
              llvm::TargetOpcode::SUBREG_TO_REG, llvm::TargetOpcode::INSERT_SUBREG},
             opcodeOf(unit)) ||
         (unit.NumPreds == 0 && unit.NumSuccs != 0);
}

/// The height of its latest-picked user, looking through copies.
unsigned closestUse(const SUnit &unit) {
  unsigned closest = 0;
  for (const SDep &edge : dataEdges(unit.Succs)) {
    const SUnit &user = *edge.getSUnit();
    closest = std::max(closest,
                       opcodeOf(user) == ISD::CopyToReg ? closestUse(user) + 1 : user.getHeight());
  }
  return closest;
}

/// A use of a loop's counter before its update is picked would cost a copy.
int copyPenalty(const SUnit &unit) {
  const auto readsCounter = [](const SDep &edge) {
    return edge.getSUnit()->isVRegCycle && opcodeOf(*edge.getSUnit()) == ISD::CopyFromReg;
  };
  return !unit.isVRegCycle && llvm::any_of(dataEdges(unit.Preds), readsCounter) ? 1 : 0;
}

} // namespace

unsigned ListPriorities::registerNeed(const SUnit &unit, const SUnit &rival) const {
  constexpr unsigned EndOfChain = 0xffff;
  if (belongsByItsUses(unit))
    return 0;
  const unsigned need =
      unit.NumSuccs == 0 && unit.NumPreds != 0 ? EndOfChain : queue_.sethiUllman[unit.NodeNum];
  return rival.isCall && unit.isCallOp ? need - std::min(need, unit.getNode()->getNumValues())
                                       : need;
}

bool ListPriorities::stalls(SUnit &unit, unsigned height) const {
  return queue_.getCurCycle() < height || queue_.scheduler->hazards->getHazardType(&unit, 0) !=
                                              llvm::ScheduleHazardRecognizer::NoHazard;
}

/// Counts the registers that would come alive with the unit, for which `test(class, cost)` holds.
template <class Test> int ListPriorities::countOperandClasses(const SUnit &unit, Test test) const {
  int count = 0;
  for (const SDep &edge : dataEdges(unit.Preds)) {
    if (edge.getSUnit()->NumRegDefsLeft == 0)
      continue;
    RegDefIter def;
    for (beginRegisterDefs(&def, edge.getSUnit(), queue_.scheduler); def.node != nullptr;
         nextRegisterDef(&def))
      if (const llvm::TargetRegisterClass *held = queue_.lowering->getRepRegClassFor(def.type))
        count += test(held->getID(), queue_.lowering->getRepRegClassCostFor(def.type)) ? 1 : 0;
  }
  return count;
}

bool ListPriorities::reachesLimit(const SUnit &unit) const {
  return countOperandClasses(unit, [&](unsigned held, unsigned cost) {
           return queue_.pressure[held] + cost >= queue_.limit[held];
         }) > 0;
}

int ListPriorities::pressureChange(const SUnit &unit) const {
  const auto isFull = [&](unsigned held, unsigned = 0) {
    return queue_.pressure[held] >= queue_.limit[held];
  };
  int change = countOperandClasses(unit, isFull);
  const llvm::SDNode *node = unit.getNode();
  if (node == nullptr || !node->isMachineOpcode() || unit.NumSuccs == 0)
    return change;
  for (unsigned result = 0;
       result < queue_.instructions->get(node->getMachineOpcode()).getNumDefs(); ++result)
    if (node->hasAnyUseOfValue(result))
      if (const auto *held = queue_.lowering->getRepRegClassFor(node->getSimpleValueType(result)))
        change -= isFull(held->getID()) ? 1 : 0;
  return change;
}

void ListPriorities::byLatency(Duel &duel, bool ifPreferred) const {
  const auto cares = [&](const SUnit &unit) {
    return !ifPreferred || unit.SchedulingPref == llvm::Sched::ILP;
  };
  const auto height = [](const SUnit &unit) { return unit.getHeight() + copyPenalty(unit); };
  const auto wouldStall = [&](SUnit &unit) { return cares(unit) && stalls(unit, height(unit)); };
  duel.lower(Reason::Stall, wouldStall);
  if (!duel.isOpen() || !duel.either(cares))
    return;
  if (duel.either(wouldStall) || !queue_.scheduler->hazards->isEnabled())
    duel.lower(Reason::Height, height);
  duel.higher(
          Reason::Depth,
          [](const SUnit &unit) { return static_cast<int>(unit.getDepth()) - copyPenalty(unit); })
      .lower(Reason::Latency, &SUnit::Latency);
}

void ListPriorities::byRegisterNeed(Duel &duel) const {
  const auto need = [&](const SUnit &unit) { return registerNeed(unit, duel.otherThan(unit)); };
  if (criteria().physicalJoin)
    duel.higher(Reason::PhysRegDef, [](const SUnit &unit) { return unit.hasPhysRegDefs; });
  duel.lower(Reason::SethiUllman, need);
  if (duel.either(isCall))
    bySourceOrder(duel);
  duel.higher(Reason::ClosestUse, closestUse).lower(Reason::Operands, [](const SUnit &unit) {
    return llvm::count_if(unit.Preds, [](const SDep &edge) { return !edge.isCtrl(); });
  });
  if (!duel.isOpen())
    return;
  if (criteria().cycles && !duel.either(isCall))
    byLatency(duel, /*ifPreferred=*/false);
  else if (!duel.either(
               [&](const SUnit &unit) { return unit.isCall && need(duel.otherThan(unit)) > 0; }))
    duel.lower(Reason::Height, &SUnit::getHeight).higher(Reason::Depth, &SUnit::getDepth);
  duel.lower(Reason::QueueOrder, &SUnit::NodeQueueId);
}

void ListPriorities::byParallelism(Duel &duel) const {
  const auto change = [&](const SUnit &unit) { return pressureChange(unit); };
  if (criteria().pressure && duel.lower(Reason::PressureChange, change).isOpen() &&
      duel.either([&](const SUnit &unit) { return change(unit) > 0; }))
    duel.higher(Reason::Coalescing, belongsByItsUses);
  if (criteria().liveUses)
    duel.higher(Reason::LiveUses, [](const SUnit &unit) {
      return llvm::count_if(dataEdges(unit.Preds), [](const SDep &edge) {
        const SUnit &def = *edge.getSUnit();
        return def.NumRegDefsLeft == 0 && def.getNode() != nullptr &&
               def.getNode()->isMachineOpcode();
      });
    });
  if (criteria().stalls)
    duel.lower(Reason::Stall, [&](SUnit &unit) { return stalls(unit, unit.getHeight()); });
  if (criteria().criticalPath)
    duel.higher(Reason::Depth, &SUnit::getDepth, criteria().window);
  if (criteria().height)
    duel.lower(Reason::Height, &SUnit::getHeight, criteria().window);
}

void ListPriorities::judge(Duel &duel) const {
  duel.higher(Reason::ScheduleLow, [](const SUnit &unit) { return unit.isScheduleLow; });
  const auto isTight = [&](const SUnit &unit) { return reachesLimit(unit); };
  if (kind_ == ListKind::Source) {
    bySourceOrder(duel);
  } else if (kind_ == ListKind::Hybrid && !duel.either(isCall)) {
    if (duel.lower(Reason::HighPressure, isTight).isOpen() && !duel.either(isTight))
      byLatency(duel, /*ifPreferred=*/true);
  } else if (kind_ == ListKind::Ilp && !duel.either(isCall)) {
    byParallelism(duel);
  }
  byRegisterNeed(duel);
}

} // namespace cglens::record
