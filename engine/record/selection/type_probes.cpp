// The type legaliser. For each kind of illegal type it has one entry for a node's result, one for
// its operand, and one by which a rule hands in the nodes that stand for the result.
#include "engine/record/probes/probe.h"
#include "engine/record/selection/dag_rewrites.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

using llvm::SDNode;
using llvm::SDValue;
using trace::Action;

void legalizeType(const SDNode *node, Action action, llvm::EVT type, const void *entry,
                  DagRewrites::Edit edit) {
  DagRewrites *rewrites = DagRewrites::active();
  if (rewrites == nullptr)
    return edit();
  const llvm::SelectionDAG &dag = rewrites->shadow().DAG;
  const llvm::EVT next = dag.getTargetLoweringInfo().getTypeToTransformTo(*dag.getContext(), type);
  rewrites->act(node,
                {.agent = trace::Agent::TypeLegalizer,
                 .legalization = {{action, {type.getEVTString()}, {next.getEVTString()}}}},
                entry, edit);
}

DagRewrites::Act *typeAct() {
  DagRewrites *rewrites = DagRewrites::active();
  DagRewrites::Act *act = rewrites != nullptr ? rewrites->currentAct() : nullptr;
  return act != nullptr && act->step.legalization ? act : nullptr;
}

void handIn(SDValue value, std::initializer_list<SDValue> parts, DagRewrites::Edit keep) {
  DagRewrites::Act *act = typeAct();
  if (act == nullptr)
    return keep();
  const llvm::SaveAndRestore quiet(DagRewrites::active()->makers().asleep(), true);
  keep();
  if (value.getNode() != act->culprit)
    return;
  for (const SDValue part : parts)
    act->parts.push_back(part.getNode());
  // A half is carried as an i16, though it is computed as an f32.
  act->step.legalization->to = {parts.begin()->getValueType().getEVTString()};
}

bool noteCustom(bool lowered) {
  if (DagRewrites::Act *act = lowered ? typeAct() : nullptr)
    act->step.legalization->action = Action::Custom;
  return lowered;
}

} // namespace

#define CGLENS_TYPES "_ZN4llvm16DAGTypeLegalizer"

#define CGLENS_TYPE_PROBES(name, result, operand, action)                                          \
  CGLENS_PROBE(name##Result, CGLENS_TYPES result "EPNS_6SDNodeEj", void, void *self, SDNode *node, \
               unsigned index) {                                                                   \
    legalizeType(node, Action::action, node->getValueType(index), name##Result.original(),         \
                 [&] { name##Result(self, node, index); });                                        \
  }                                                                                                \
  CGLENS_PROBE(name##Operand, CGLENS_TYPES operand "EPNS_6SDNodeEj", bool, void *self,             \
               SDNode *node, unsigned index) {                                                     \
    bool again = false;                                                                            \
    legalizeType(node, Action::action, node->getOperand(index).getValueType(),                     \
                 name##Operand.original(), [&] { again = name##Operand(self, node, index); });     \
    return again;                                                                                  \
  }

#define CGLENS_ONE_PART(name, symbol)                                                              \
  CGLENS_PROBE(name, CGLENS_TYPES symbol "ENS_7SDValueES1_", void, void *self, SDValue value,      \
               SDValue part) {                                                                     \
    handIn(value, {part}, [&] { name(self, value, part); });                                       \
  }

#define CGLENS_TWO_PARTS(name, symbol)                                                             \
  CGLENS_PROBE(name, CGLENS_TYPES symbol "ENS_7SDValueES1_S1_", void, void *self, SDValue value,   \
               SDValue low, SDValue high) {                                                        \
    handIn(value, {low, high}, [&] { name(self, value, low, high); });                             \
  }

CGLENS_TYPE_PROBES(promoteInteger, "20PromoteIntegerResult", "21PromoteIntegerOperand", Promote)
CGLENS_TYPE_PROBES(expandInteger, "19ExpandIntegerResult", "20ExpandIntegerOperand", Expand)
CGLENS_TYPE_PROBES(softenFloat, "17SoftenFloatResult", "18SoftenFloatOperand", Soften)
CGLENS_TYPE_PROBES(expandFloat, "17ExpandFloatResult", "18ExpandFloatOperand", Expand)
CGLENS_TYPE_PROBES(promoteFloat, "18PromoteFloatResult", "19PromoteFloatOperand", Promote)
CGLENS_TYPE_PROBES(promoteHalf, "21SoftPromoteHalfResult", "22SoftPromoteHalfOperand", Promote)
CGLENS_TYPE_PROBES(scalarize, "21ScalarizeVectorResult", "22ScalarizeVectorOperand", Scalarize)
CGLENS_TYPE_PROBES(splitVector, "17SplitVectorResult", "18SplitVectorOperand", Split)
CGLENS_TYPE_PROBES(widenVector, "17WidenVectorResult", "18WidenVectorOperand", Widen)

CGLENS_ONE_PART(setPromotedInteger, "18SetPromotedInteger")
CGLENS_ONE_PART(setSoftenedFloat, "16SetSoftenedFloat")
CGLENS_ONE_PART(setPromotedFloat, "16SetPromotedFloat")
CGLENS_ONE_PART(setPromotedHalf, "19SetSoftPromotedHalf")
CGLENS_ONE_PART(setScalarized, "19SetScalarizedVector")
CGLENS_ONE_PART(setWidened, "16SetWidenedVector")
CGLENS_TWO_PARTS(setExpandedInteger, "18SetExpandedInteger")
CGLENS_TWO_PARTS(setExpandedFloat, "16SetExpandedFloat")
CGLENS_TWO_PARTS(setSplit, "14SetSplitVector")

CGLENS_PROBE(lowerType, CGLENS_TYPES "15CustomLowerNodeEPNS_6SDNodeENS_3EVTEb", bool, void *self,
             SDNode *node, llvm::EVT type, bool isResult) {
  return noteCustom(lowerType(self, node, type, isResult));
}

CGLENS_PROBE(widenType, CGLENS_TYPES "20CustomWidenLowerNodeEPNS_6SDNodeENS_3EVTE", bool,
             void *self, SDNode *node, llvm::EVT type) {
  return noteCustom(widenType(self, node, type));
}

// A rule that makes no node still looks up the parts of an operand, or asks for a conversion that
// comes to nothing.
CGLENS_PROBE(lookUpParts, CGLENS_TYPES "7RemapIdERj", void, void *self, unsigned *id) {
  if (typeAct() != nullptr)
    DagRewrites::active()->makers().sawRule();
  lookUpParts(self, id);
}

CGLENS_PROBE(convert, "_ZN4llvm12SelectionDAG7getNodeEjRKNS_5SDLocENS_3EVTENS_7SDValueE", SDValue,
             void *dag, unsigned opcode, const void *place, llvm::EVT type, SDValue operand) {
  const SDValue result = convert(dag, opcode, place, type, operand);
  if (result == operand && typeAct() != nullptr)
    DagRewrites::active()->makers().sawRule();
  return result;
}

} // namespace cglens::record
