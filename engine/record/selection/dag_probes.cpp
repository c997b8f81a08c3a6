// A SelectionDAG being built, combined, legalised and selected.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/machine_edit.h"
#include "engine/record/selection/dag_recording.h"

namespace cglens::record {
namespace {

using Dag = llvm::SelectionDAG;
using llvm::SDNode;
using llvm::SDValue;
using trace::event::Phase;

template <class Run> void runPhase(Dag *dag, Phase phase, Run run) {
  FunctionRecording *function = Recording::editing(&dag->getMachineFunction());
  if (function == nullptr)
    return run();
  auto &[visited, recording] = function->state<SelectionState>();
  if (!recording)
    recording = std::make_unique<DagRecording>(*function, *dag, std::move(visited));
  recording->phase(phase, run);
}

template <class Edit> void rewrite(const SDNode *replaced, const SDNode *replacement, Edit edit) {
  if (DagRecording *recording = DagRecording::active())
    recording->rewrite(replaced, replacement, edit);
  else
    edit();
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

CGLENS_PROBE(replaceNode, "_ZN4llvm12SelectionDAG18ReplaceAllUsesWithEPNS_6SDNodeES2_", void,
             Dag *dag, SDNode *from, SDNode *to) {
  rewrite(from, to, [&] { replaceNode(dag, from, to); });
}

CGLENS_PROBE(replaceResults,
             "_ZN4llvm12SelectionDAG18ReplaceAllUsesWithEPNS_6SDNodeEPKNS_7SDValueE", void,
             Dag *dag, SDNode *from, const SDValue *to) {
  rewrite(from, to->getNode(), [&] { replaceResults(dag, from, to); });
}

CGLENS_PROBE(replaceOnlyResult, "_ZN4llvm12SelectionDAG18ReplaceAllUsesWithENS_7SDValueES1_", void,
             Dag *dag, SDValue from, SDValue to) {
  rewrite(from.getNode(), to.getNode(), [&] { replaceOnlyResult(dag, from, to); });
}

CGLENS_PROBE(replaceResult, "_ZN4llvm12SelectionDAG25ReplaceAllUsesOfValueWithENS_7SDValueES1_",
             void, Dag *dag, SDValue from, SDValue to) {
  rewrite(from.getNode(), to.getNode(), [&] { replaceResult(dag, from, to); });
}

CGLENS_PROBE(selectNode, "_ZN4llvm16SelectionDAGISel16SelectCodeCommonEPNS_6SDNodeEPKhj", void,
             void *selector, SDNode *node, const void *table, unsigned size) {
  rewrite(node, nullptr, [&] { selectNode(selector, node, table, size); });
}

CGLENS_PROBE(clearDag, "_ZN4llvm12SelectionDAG5clearEv", void, Dag *dag) {
  if (auto *state = Recording::state<SelectionState>())
    if (const auto recording = std::exchange(*state, {}).dag)
      recording->close();
  clearDag(dag);
}

} // namespace cglens::record
