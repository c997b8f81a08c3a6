#include "engine/record/scheduling/hazards.h"

namespace cglens::record {

std::string resourceBarring(llvm::SUnit &unit, llvm::SchedBoundary &zone) {
  const llvm::TargetSchedModel &model = *zone.SchedModel;
  const llvm::MachineInstr *instruction = unit.getInstr();
  if (const unsigned issued = zone.getCurrMOps(); issued > 0) {
    if (issued + model.getNumMicroOps(instruction) > model.getIssueWidth())
      return "issue width";
    if (zone.isTop() ? model.mustBeginGroup(instruction) : model.mustEndGroup(instruction))
      return "dispatch group";
  }
  if (!model.hasInstrSchedModel() || !unit.hasReservedResource)
    return {};
  const llvm::MCSchedClassDesc *schedClass = zone.DAG->getSchedClass(&unit);
  for (const llvm::MCWriteProcResEntry &use : llvm::make_range(
           model.getWriteProcResBegin(schedClass), model.getWriteProcResEnd(schedClass)))
    if (zone.getNextResourceCycle(schedClass, use.ProcResourceIdx, use.ReleaseAtCycle,
                                  use.AcquireAtCycle)
            .first > zone.getCurrCycle())
      if (const char *name = model.getProcResource(use.ProcResourceIdx)->Name)
        return name;
  return {};
}

} // namespace cglens::record
