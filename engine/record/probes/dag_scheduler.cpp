// The schedulers inside instruction selection.
#include "engine/record/dag_region.h"
#include "engine/record/probes/machine_edit.h"

namespace cglens::record {
namespace {

std::unique_ptr<DagRegion> region;

template <class Emit> void emitNode(const llvm::SDNode *node, Emit emit) {
  if (region)
    region->emitting(node);
  emit();
  if (region)
    region->emitting(nullptr);
}

} // namespace

CGLENS_PROBE(runScheduler,
             "_ZN4llvm18ScheduleDAGSDNodes3RunEPNS_12SelectionDAGEPNS_17MachineBasicBlockE", void,
             ScheduleDAGSDNodes *scheduler, llvm::SelectionDAG *dag,
             llvm::MachineBasicBlock *block) {
  if (FunctionRecording *recording = Recording::editing(block->getParent()))
    region = std::make_unique<DagRegion>(*recording, *scheduler, *dag, *block);
  runScheduler(scheduler, dag, block);
  if (region)
    region->scheduled();
}

CGLENS_PROBE(buildUnits, "_ZN4llvm18ScheduleDAGSDNodes15BuildSchedGraphEv", void,
             ScheduleDAGSDNodes *scheduler) {
  buildUnits(scheduler);
  if (region)
    region->built();
}

CGLENS_PROBE(raiseHeight, "_ZN4llvm5SUnit18setHeightToAtLeastEj", void, llvm::SUnit *unit,
             unsigned cycle) {
  if (region)
    region->unitRaised(*unit, cycle, /*topDown=*/false);
  raiseHeight(unit, cycle);
}

CGLENS_PROBE(raiseDepth, "_ZN4llvm5SUnit17setDepthToAtLeastEj", void, llvm::SUnit *unit,
             unsigned cycle) {
  if (region)
    region->unitRaised(*unit, cycle, /*topDown=*/true);
  raiseDepth(unit, cycle);
}

CGLENS_PROBE(cloneUnit, "_ZN4llvm18ScheduleDAGSDNodes5CloneEPNS_5SUnitE", llvm::SUnit *,
             ScheduleDAGSDNodes *scheduler, llvm::SUnit *unit) {
  if (region)
    region->settle();
  return cloneUnit(scheduler, unit);
}

CGLENS_PROBE(addDependence, "_ZN4llvm5SUnit7addPredERKNS_4SDepEb", bool, llvm::SUnit *unit,
             const llvm::SDep *edge, bool required) {
  if (region)
    region->edgesChanged(*unit);
  return addDependence(unit, edge, required);
}

CGLENS_PROBE(removeDependence, "_ZN4llvm5SUnit10removePredERKNS_4SDepE", void, llvm::SUnit *unit,
             const llvm::SDep *edge) {
  if (region)
    region->edgesChanged(*unit);
  removeDependence(unit, edge);
}

CGLENS_PROBE(
    emitMachineNode,
    "_ZN4llvm12InstrEmitter15EmitMachineNodeEPNS_6SDNodeEbbRNS_13SmallDenseMapINS_"
    "7SDValueENS_8RegisterELj16ENS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_S5_EEEE",
    void, void *emitter, llvm::SDNode *node, bool isClone, bool isCloned, void *registers) {
  emitNode(node, [&] { emitMachineNode(emitter, node, isClone, isCloned, registers); });
}

CGLENS_PROBE(
    emitSpecialNode,
    "_ZN4llvm12InstrEmitter15EmitSpecialNodeEPNS_6SDNodeEbbRNS_13SmallDenseMapINS_"
    "7SDValueENS_8RegisterELj16ENS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_S5_EEEE",
    void, void *emitter, llvm::SDNode *node, bool isClone, bool isCloned, void *registers) {
  emitNode(node, [&] { emitSpecialNode(emitter, node, isClone, isCloned, registers); });
}

CGLENS_PROBE(clearDag, "_ZN4llvm12SelectionDAG5clearEv", void, llvm::SelectionDAG *dag) {
  if (region)
    region->close();
  region.reset();
  clearDag(dag);
}

} // namespace cglens::record
