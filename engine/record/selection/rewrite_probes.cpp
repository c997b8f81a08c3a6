// The calls by which the combiner and the legaliser of operations change a DAG.
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/selection/dag_rewrites.h"
#include "engine/record/selection/target_probes.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

using Dag = llvm::SelectionDAG;
using Lowering = llvm::TargetLowering;
using llvm::SDNode;
using llvm::SDValue;

template <class Edit> void rewrite(const SDNode *replaced, const SDNode *replacement, Edit edit) {
  if (DagRewrites *rewrites = DagRewrites::active())
    rewrites->replace(replaced, replacement, edit);
  else
    edit();
}

template <class Edit> SDNode *update(SDNode *node, llvm::ArrayRef<SDValue> operands, Edit edit) {
  DagRewrites *rewrites = DagRewrites::active();
  return rewrites != nullptr ? rewrites->update(node, operands, edit) : edit();
}

bool noteChoice(bool chose, const Lowering::TargetLoweringOpt &choice, const void *function) {
  if (DagRewrites *rewrites = chose ? DagRewrites::active() : nullptr)
    rewrites->makers().chose(choice.New.getNode(), function);
  return chose;
}

// The combiner asks a target only about the opcodes that it has signed up for. Signed up for all,
// the probe hears of every node that the generic rules leave, and passes on those in this copy.
using Interests = std::array<unsigned char, sizeof(Lowering::TargetDAGCombineArray)>;
constinit std::vector<std::pair<const Lowering *, Interests>> interests;

bool isOfInterest(const Lowering *lowering, unsigned opcode) {
  const auto entry =
      std::ranges::find(interests, lowering, &decltype(interests)::value_type::first);
  return opcode >= llvm::ISD::BUILTIN_OP_END || entry == interests.end() ||
         ((entry->second.at(opcode / 8) >> (opcode % 8)) & 1U) != 0;
}

} // namespace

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

#define CGLENS_UPDATE "_ZN4llvm12SelectionDAG18UpdateNodeOperandsEPNS_6SDNodeE"

CGLENS_PROBE(updateOne, CGLENS_UPDATE "NS_7SDValueE", SDNode *, Dag *dag, SDNode *node, SDValue a) {
  return update(node, {a}, [&] { return updateOne(dag, node, a); });
}

CGLENS_PROBE(updateTwo, CGLENS_UPDATE "NS_7SDValueES3_", SDNode *, Dag *dag, SDNode *node,
             SDValue a, SDValue b) {
  return update(node, {a, b}, [&] { return updateTwo(dag, node, a, b); });
}

CGLENS_PROBE(updateThree, CGLENS_UPDATE "NS_7SDValueES3_S3_", SDNode *, Dag *dag, SDNode *node,
             SDValue a, SDValue b, SDValue c) {
  return update(node, {a, b, c}, [&] { return updateThree(dag, node, a, b, c); });
}

CGLENS_PROBE(updateFour, CGLENS_UPDATE "NS_7SDValueES3_S3_S3_", SDNode *, Dag *dag, SDNode *node,
             SDValue a, SDValue b, SDValue c, SDValue d) {
  return update(node, {a, b, c, d}, [&] { return updateFour(dag, node, a, b, c, d); });
}

CGLENS_PROBE(updateFive, CGLENS_UPDATE "NS_7SDValueES3_S3_S3_S3_", SDNode *, Dag *dag, SDNode *node,
             SDValue a, SDValue b, SDValue c, SDValue d, SDValue e) {
  return update(node, {a, b, c, d, e}, [&] { return updateFive(dag, node, a, b, c, d, e); });
}

CGLENS_PROBE(updateAll, CGLENS_UPDATE "NS_8ArrayRefINS_7SDValueEEE", SDNode *, Dag *dag,
             SDNode *node, llvm::ArrayRef<SDValue> operands) {
  return update(node, operands, [&] { return updateAll(dag, node, operands); });
}

// These two choose a replacement, often one that is there already, and leave it to their caller.
CGLENS_PROBE(simplifyBits,
             "_ZNK4llvm14TargetLowering20SimplifyDemandedBitsENS_7SDValueERKNS_5APIntES4_RNS_"
             "9KnownBitsERNS0_17TargetLoweringOptEjb",
             bool, const Lowering *lowering, SDValue value, const void *bits, const void *elements,
             void *known, Lowering::TargetLoweringOpt *choice, unsigned depth, bool oneUse) {
  return noteChoice(simplifyBits(lowering, value, bits, elements, known, choice, depth, oneUse),
                    *choice, simplifyBits.original());
}

CGLENS_PROBE(simplifyElements,
             "_ZNK4llvm14TargetLowering26SimplifyDemandedVectorEltsENS_7SDValueERKNS_5APIntERS2_S5_"
             "RNS0_17TargetLoweringOptEjb",
             bool, const Lowering *lowering, SDValue value, const void *elements, void *undefined,
             void *zero, Lowering::TargetLoweringOpt *choice, unsigned depth, bool oneUse) {
  return noteChoice(
      simplifyElements(lowering, value, elements, undefined, zero, choice, depth, oneUse), *choice,
      simplifyElements.original());
}

// The last round of the combiner has each node legalised again.
CGLENS_PROBE(legalizeAgain,
             "_ZN4llvm12SelectionDAG10LegalizeOpEPNS_6SDNodeERNS_14SmallSetVectorIS2_Lj16EEE", bool,
             Dag *dag, SDNode *node, void *updated) {
  DagRewrites *rewrites = DagRewrites::active();
  if (rewrites == nullptr)
    return legalizeAgain(dag, node, updated);
  const llvm::SaveAndRestore turn(rewrites->agent(), trace::Agent::Legalizer);
  return legalizeAgain(dag, node, updated);
}

CGLENS_PROBE(callLibrary, "_ZNK4llvm14TargetLowering11LowerCallToERNS0_16CallLoweringInfoE",
             decltype(std::pair(SDValue(), SDValue())), const Lowering *lowering,
             Lowering::CallLoweringInfo *call) {
  DagRewrites *rewrites = DagRewrites::active();
  if (rewrites == nullptr)
    return callLibrary(lowering, call);
  if (const auto *symbol = llvm::dyn_cast<llvm::ExternalSymbolSDNode>(call->Callee))
    rewrites->callLibrary(symbol->getSymbol());
  // The rule is whoever wants the call, and not the code that lowers one.
  const llvm::SaveAndRestore caller(rewrites->makers().pinned(),
                                    std::optional(Recording::active()->stacks().glimpse()));
  return callLibrary(lowering, call);
}

CGLENS_VIRTUAL_PROBE(combineForTarget, DagRules, &Lowering::PerformDAGCombine, SDValue,
                     const Lowering *lowering, SDNode *node, void *combiner) {
  static bool running = false;
  const auto ask = [&] { return combineForTarget(lowering, node, combiner); };
  if (running) // The target is asking itself.
    return ask();
  const llvm::SaveAndRestore scope(running, true);
  DagRewrites *rewrites = DagRewrites::active();
  const bool wanted = isOfInterest(lowering, node->getOpcode());
  if (rewrites == nullptr)
    return wanted ? ask() : SDValue();
  const SDValue result =
      wanted ? rewrites->askTarget(node, combineForTarget.original(lowering), ask) : SDValue();
  if (!result)
    rewrites->leave(node);
  return result;
}

CGLENS_VIRTUAL_PROBE(lowerForTarget, DagRules, &Lowering::LowerOperation, SDValue,
                     const Lowering *lowering, SDValue value, Dag *dag) {
  const auto ask = [&] { return lowerForTarget(lowering, value, dag); };
  DagRewrites *rewrites = DagRewrites::active();
  return rewrites != nullptr
             ? rewrites->askTarget(value.getNode(), lowerForTarget.original(lowering), ask)
             : ask();
}

void probeDagHooks(const Lowering &lowering) {
  combineForTarget.attach(lowering);
  lowerForTarget.attach(lowering);
  if (!isOn(Feature::DagRules) ||
      std::ranges::count(interests, &lowering, &decltype(interests)::value_type::first) > 0)
    return;
  auto &opcodes = const_cast<Lowering &>(lowering).TargetDAGCombineArray;
  interests.emplace_back(&lowering, std::to_array(opcodes));
  std::ranges::fill(opcodes, UCHAR_MAX);
}

} // namespace cglens::record
