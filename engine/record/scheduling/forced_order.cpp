#include "engine/record/scheduling/forced_order.h"

#include "engine/record/driver/exit_guard.h"

namespace cglens::record {

void foldIntoUnits(ScheduleDAGSDNodes *) asm("_ZN4llvm18ScheduleDAGSDNodes15BuildSchedUnitsEv");
void joinUnits(ScheduleDAGSDNodes *) asm("_ZN4llvm18ScheduleDAGSDNodes13AddSchedEdgesEv");

void buildInOrder(ScheduleDAGSDNodes &scheduler, const trace::ForcedOrder &order,
                  llvm::function_ref<void()> build) {
  if (order.clusters) {
    build();
  } else {
    foldIntoUnits(&scheduler);
    joinUnits(&scheduler);
  }
  std::vector<llvm::SUnit> &units = scheduler.SUnits;
  std::vector<bool> placed(units.size());
  if (order.units.size() != units.size())
    endProcess(ExitStatus::BadInput, "the order has " + std::to_string(order.units.size()) +
                                         " units, and LLVM built " + std::to_string(units.size()));
  llvm::SUnit *previous = nullptr;
  for (const trace::UnitNumber number : order.units) {
    if (number >= units.size() || placed[number] ||
        !llvm::all_of(units[number].Preds,
                      [&](const llvm::SDep &edge) { return placed[edge.getSUnit()->NodeNum]; }))
      endProcess(ExitStatus::BadInput, "LLVM's graph does not allow SU(" + std::to_string(number) +
                                           ") where the order has it");
    placed[number] = true;
    if (previous != nullptr) {
      // The VLIW scheduler never releases a unit whose cycle has passed.
      llvm::SDep edge(previous, llvm::SDep::Artificial);
      edge.setLatency(previous->Latency > 0 ? 1 : 0);
      units[number].addPred(edge);
    }
    previous = &units[number];
  }
}

namespace {

struct ForcingPass {
  bool found = false;
};

/// Empty unless the graph has just the order's instructions, and allows them so.
std::vector<llvm::SUnit *> unitsInOrder(const MachineShadow &shadow, llvm::ScheduleDAGInstrs &dag,
                                        const trace::ForcedOrder &order) {
  if (dag.SUnits.size() != order.instructions.size())
    return {};
  std::unordered_map<trace::InstructionId, llvm::SUnit *> unplaced;
  for (llvm::SUnit &unit : dag.SUnits)
    unplaced[shadow.idOf(unit.getInstr())] = &unit;
  const auto isMet = [&](const llvm::SDep &edge) {
    return edge.isWeak() || edge.getSUnit()->isBoundaryNode() ||
           !unplaced.contains(shadow.idOf(edge.getSUnit()->getInstr()));
  };
  std::vector<llvm::SUnit *> units;
  for (const trace::InstructionId id : order.instructions) {
    const auto next = unplaced.extract(id);
    if (!next || !llvm::all_of(next.mapped()->Preds, isMet))
      return {};
    units.push_back(next.mapped());
  }
  return units;
}

} // namespace

void tieInOrder(FunctionRecording &function, llvm::ScheduleDAGInstrs &dag,
                const trace::ForcedOrder &order) {
  bool &found = function.state<ForcingPass>().found;
  if (!found && function.tables().nextRegion() != order.region)
    return;
  const std::vector<llvm::SUnit *> units = unitsInOrder(function.machine(dag.MF), dag, order);
  found = found || !units.empty();
  for (std::size_t index = 1; index < units.size(); ++index)
    units[index]->addPred(llvm::SDep(units[index - 1], llvm::SDep::Artificial));
}

} // namespace cglens::record
