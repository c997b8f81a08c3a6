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

} // namespace cglens::record
