// The phases of a SelectionDAG, from its building to its end.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/machine_edit.h"
#include "engine/record/selection/dag_recording.h"

namespace cglens::record {
namespace {

using Dag = llvm::SelectionDAG;
using trace::event::Phase;

template <class Run> void runPhase(Dag *dag, Phase phase, Run run) {
  FunctionRecording *function = Recording::editing(&dag->getMachineFunction());
  if (function == nullptr)
    return run();
  auto &[visited, earlier, recording] = function->state<SelectionState>();
  if (!recording && !visited.empty())
    earlier = std::move(visited);
  if (!recording)
    recording = std::make_unique<DagRecording>(*function, *dag, earlier);
  recording->phase(phase, run);
}

} // namespace

CGLENS_PROBE(visitInstruction, "_ZN4llvm19SelectionDAGBuilder5visitERKNS_11InstructionE", void,
             void *builder, const llvm::Instruction *instruction) {
  if (FunctionRecording *function = Recording::editing(instruction->getFunction()))
    function->state<SelectionState>().visited.push_back(function->ir().idOf(instruction));
  visitInstruction(builder, instruction);
}

CGLENS_PROBE(combine,
             "_ZN4llvm12SelectionDAG7CombineENS_12CombineLevelE" CGLENS_ALIASES
             "NS_15CodeGenOptLevelE",
             void, Dag *dag, int stage, void *aliases, int level) {
  runPhase(dag, Phase::Combine, [&] { combine(dag, stage, aliases, level); });
}

CGLENS_PROBE(legalizeTypes, "_ZN4llvm12SelectionDAG13LegalizeTypesEv", bool, Dag *dag) {
  bool changed = false;
  runPhase(dag, Phase::LegalizeTypes, [&] { changed = legalizeTypes(dag); });
  return changed;
}

CGLENS_PROBE(legalizeVectors, "_ZN4llvm12SelectionDAG15LegalizeVectorsEv", bool, Dag *dag) {
  bool changed = false;
  runPhase(dag, Phase::LegalizeVectors, [&] { changed = legalizeVectors(dag); });
  return changed;
}

CGLENS_PROBE(legalize, "_ZN4llvm12SelectionDAG8LegalizeEv", void, Dag *dag) {
  runPhase(dag, Phase::Legalize, [&] { legalize(dag); });
}

CGLENS_PROBE(clearDag, "_ZN4llvm12SelectionDAG5clearEv", void, Dag *dag) {
  if (auto *state = Recording::state<SelectionState>()) {
    state->visited.clear();
    if (const auto recording = std::move(state->dag))
      recording->close();
  }
  clearDag(dag);
}

} // namespace cglens::record
