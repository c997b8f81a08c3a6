// The schedulers inside instruction selection, and the emission of what they ordered.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"
#include "engine/record/scheduling/forced_order.h"
#include "engine/record/scheduling/machine_region.h"
#include "engine/record/selection/dag_recording.h"

namespace cglens::record {
namespace {

DagRegion *region() {
  DagRecording *dag = DagRecording::active();
  return dag != nullptr ? dag->region() : nullptr;
}

DagEmission *emission() {
  DagRecording *dag = DagRecording::active();
  return dag != nullptr ? dag->emission() : nullptr;
}

template <class Emit> void emitNode(const llvm::SDNode *node, Emit emit) {
  DagEmission *recording = emission();
  if (recording == nullptr)
    return emit();
  recording->beginNode(node);
  emit();
  recording->endNode();
}

} // namespace

CGLENS_PROBE(runScheduler,
             "_ZN4llvm18ScheduleDAGSDNodes3RunEPNS_12SelectionDAGEPNS_17MachineBasicBlockE", void,
             ScheduleDAGSDNodes *scheduler, llvm::SelectionDAG *dag,
             llvm::MachineBasicBlock *block) {
  DagRecording *recording = DagRecording::active();
  if (recording != nullptr)
    recording->beginScheduling(*scheduler);
  runScheduler(scheduler, dag, block);
  if (recording != nullptr)
    recording->endScheduling(*scheduler);
}

CGLENS_PROBE(buildUnits,
             "_ZN4llvm18ScheduleDAGSDNodes15BuildSchedGraphE" CGLENS_BY_VERSION(20, "v",
                                                                                CGLENS_ALIASES),
             void, ScheduleDAGSDNodes *scheduler CGLENS_BEFORE(20, , void *aliases)) {
  const auto build = [&] { buildUnits(scheduler CGLENS_BEFORE(20, , aliases)); };
  if (region() == nullptr)
    return build();
  if (const auto &order = Recording::active()->experiment().order;
      order && order->region == region()->id())
    buildInOrder(*scheduler, *order, build);
  else
    build();
  region()->built();
}

CGLENS_PROBE(timeNodeOperand,
             "_ZNK4llvm18ScheduleDAGSDNodes21computeOperandLatencyEPNS_6SDNodeES2_jRNS_4SDepE",
             void, const ScheduleDAGSDNodes *scheduler, llvm::SDNode *def, llvm::SDNode *use,
             unsigned index, llvm::SDep *edge) {
  timeNodeOperand(scheduler, def, use, index, edge);
  if (region() != nullptr)
    region()->operandTimed(def, use, index, *edge);
}

CGLENS_PROBE(raiseHeight, "_ZN4llvm5SUnit18setHeightToAtLeastEj", void, llvm::SUnit *unit,
             unsigned cycle) {
  if (region() != nullptr)
    region()->unitRaised(*unit, cycle, /*topDown=*/false);
  raiseHeight(unit, cycle);
}

CGLENS_PROBE(cloneUnit, "_ZN4llvm18ScheduleDAGSDNodes5CloneEPNS_5SUnitE", llvm::SUnit *,
             ScheduleDAGSDNodes *scheduler, llvm::SUnit *unit) {
  if (region() != nullptr)
    region()->settle();
  return cloneUnit(scheduler, unit);
}

CGLENS_PROBE(addDependence, "_ZN4llvm5SUnit7addPredERKNS_4SDepEb", bool, llvm::SUnit *unit,
             const llvm::SDep *edge, bool required) {
  if (region() != nullptr)
    region()->edgesChanged(*unit);
  const llvm::SDep given = *edge; // It may lie in the very list that is about to grow.
  const bool isNew = addDependence(unit, edge, required);
  if (MachineRegion *machine = isNew ? MachineRegion::active() : nullptr)
    machine->origins().added(*unit, given);
  return isNew;
}

CGLENS_PROBE(removeDependence, "_ZN4llvm5SUnit10removePredERKNS_4SDepE", void, llvm::SUnit *unit,
             const llvm::SDep *edge) {
  if (region() != nullptr)
    region()->edgesChanged(*unit);
  removeDependence(unit, edge);
}

CGLENS_PROBE(emitMachineNode,
             "_ZN4llvm12InstrEmitter15EmitMachineNodeEPNS_6SDNodeEbb" CGLENS_REGISTER_MAP, void,
             void *emitter, llvm::SDNode *node, bool isClone, bool isCloned, void *registers) {
  emitNode(node, [&] { emitMachineNode(emitter, node, isClone, isCloned, registers); });
}

CGLENS_PROBE(emitSpecialNode,
             "_ZN4llvm12InstrEmitter15EmitSpecialNodeEPNS_6SDNodeEbb" CGLENS_REGISTER_MAP, void,
             void *emitter, llvm::SDNode *node, bool isClone, bool isCloned, void *registers) {
  emitNode(node, [&] { emitSpecialNode(emitter, node, isClone, isCloned, registers); });
}

CGLENS_PROBE(emitDebugValue,
             "_ZN4llvm12InstrEmitter12EmitDbgValueEPNS_10SDDbgValueE" CGLENS_REGISTER_MAP,
             llvm::MachineInstr *, void *emitter, llvm::SDDbgValue *value, void *registers) {
  if (emission() != nullptr)
    emission()->beginDebugValue();
  llvm::MachineInstr *instruction = emitDebugValue(emitter, value, registers);
  if (emission() != nullptr && instruction != nullptr)
    emission()->madeDebugValue(value, instruction);
  return instruction;
}

} // namespace cglens::record
