// The selection of a DAG's nodes, by the target's own code and by its table of patterns.
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/selection/dag_rewrites.h"
#include "engine/record/selection/target_probes.h"

#include <llvm/CodeGen/SelectionDAGISel.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

namespace ISD = llvm::ISD;
using Kind = trace::PatternCheck::Kind;
using Selector = llvm::SelectionDAGISel;
using llvm::SDNode;
using llvm::SDValue;
using trace::Agent;

/// The complex patterns that have a stack in this function's steps.
struct NamedPatterns {
  llvm::SmallDenseSet<unsigned> numbers;
};

/// SelectCodeCommon deals with these before it opens the table.
bool isCommon(unsigned opcode) {
  return llvm::is_contained<unsigned>(
      {ISD::AssertSext, ISD::AssertZext, ISD::AssertAlign, ISD::INLINEASM, ISD::INLINEASM_BR,
       ISD::READ_REGISTER, ISD::WRITE_REGISTER, ISD::UNDEF, ISD::FREEZE, ISD::ARITH_FENCE,
       ISD::MEMBARRIER, ISD::STACKMAP, ISD::PATCHPOINT, ISD::JUMP_TABLE_DEBUG_INFO,
       ISD::CONVERGENCECTRL_ANCHOR, ISD::CONVERGENCECTRL_ENTRY,
       ISD::CONVERGENCECTRL_LOOP CGLENS_SINCE(20, , ISD::FAKE_USE) CGLENS_SINCE(21, , ISD::POISON)
           CGLENS_SINCE(22, , ISD::RELOC_NONE)},
      opcode);
}

/// Null unless a node is being selected, or if the same has been asked before.
trace::PatternCheck *noteCheck(Kind kind, unsigned number, const SDNode *node, bool passed) {
  DagRewrites *rewrites = DagRewrites::active();
  DagRewrites::Act *act = rewrites != nullptr ? rewrites->currentAct() : nullptr;
  if (act == nullptr)
    return nullptr;
  trace::PatternCheck check{kind, number, passed};
  if (node != nullptr && !isDeleted(node))
    if (const trace::NodeId id = rewrites->shadow().identify(node); id != act->step.replaced)
      check.node = rewrites->shadow().numberOf(id) + 1;
  const auto isSame = [&](trace::PatternCheck other) {
    other.stack.reset();
    return other == check;
  };
  return std::ranges::any_of(act->step.checks, isSame) ? nullptr
                                                       : &act->step.checks.emplace_back(check);
}

} // namespace

CGLENS_VIRTUAL_PROBE(selectNode, DagRules, &Selector::Select, void, Selector *selector,
                     SDNode *node) {
  const auto select = [&] { selectNode(selector, node); };
  if (DagRewrites *rewrites = DagRewrites::active())
    rewrites->act(node, {.agent = Agent::Target}, selectNode.original(selector), select);
  else
    select();
}

CGLENS_PROBE(matchTable, "_ZN4llvm16SelectionDAGISel16SelectCodeCommonEPNS_6SDNodeEPKhj", void,
             void *selector, SDNode *node, const void *table, unsigned size) {
  DagRewrites *rewrites = DagRewrites::active();
  if (rewrites == nullptr)
    return matchTable(selector, node, table, size);
  rewrites->act(node, {.agent = Agent::Target}, matchTable.original(), [&] {
    DagRewrites::Act &act = *rewrites->currentAct();
    act.step.agent = act.replaces || rewrites->shadow().idOf(node) != act.step.replaced
                         ? Agent::TargetAndTable
                     : isCommon(node->getOpcode()) ? Agent::Common
                                                   : Agent::Table;
    if (act.step.agent != Agent::TargetAndTable)
      rewrites->makers().forget();
    const llvm::SaveAndRestore culprit(act.culprit, static_cast<const SDNode *>(node));
    const llvm::SaveAndRestore quiet(rewrites->makers().asleep(), true);
    matchTable(selector, node, table, size);
  });
}

CGLENS_VIRTUAL_PROBE(checkSubtarget, DagRules, &Selector::CheckPatternPredicate, bool,
                     const Selector *selector, unsigned number) {
  const bool passed = checkSubtarget(selector, number);
  noteCheck(Kind::Subtarget, number, nullptr, passed);
  return passed;
}

using Checked = CGLENS_BY_VERSION(21, SDValue, SDNode *);

CGLENS_VIRTUAL_PROBE(checkNode, DagRules, &Selector::CheckNodePredicate, bool,
                     const Selector *selector, Checked value, unsigned number) {
  const bool passed = checkNode(selector, value, number);
  noteCheck(Kind::Node, number, &*CGLENS_BY_VERSION(21, value.getNode(), value), passed);
  return passed;
}

CGLENS_VIRTUAL_PROBE(checkWithOperands, DagRules, &Selector::CheckNodePredicateWithOperands, bool,
                     const Selector *selector, Checked value, unsigned number,
                     CGLENS_BY_VERSION(21, llvm::ArrayRef<SDValue>, const void *) operands) {
  const bool passed = checkWithOperands(selector, value, number, operands);
  noteCheck(Kind::Node, number, &*CGLENS_BY_VERSION(21, value.getNode(), value), passed);
  return passed;
}

// The pattern's function is on the stack when it makes a node, as most do for their results.
CGLENS_VIRTUAL_PROBE(checkComplex, DagRules, &Selector::CheckComplexPattern, bool,
                     Selector *selector, SDNode *root, SDNode *parent, SDValue value,
                     unsigned number, void *results) {
  DagRewrites *rewrites = DagRewrites::active();
  if (rewrites == nullptr)
    return checkComplex(selector, root, parent, value, number, results);
  auto &named = Recording::state<NamedPatterns>()->numbers;
  NodeMakers &makers = rewrites->makers();
  const llvm::SaveAndRestore quiet(makers.asleep(), named.contains(number));
  const llvm::SDNode *before = makers.latest();
  const bool passed = checkComplex(selector, root, parent, value, number, results);
  if (trace::PatternCheck *check = noteCheck(Kind::Complex, number, value.getNode(), passed);
      check != nullptr && makers.latest() != before) {
    check->stack = Recording::active()->stacks().keep(*makers.latestStack());
    named.insert(number);
  }
  if (makers.latest() != before)
    makers.forget();
  return passed;
}

void probeSelector(llvm::Pass &pass) {
  const auto *owner = ifKindOf<const llvm::SelectionDAGISelLegacy>(pass);
  if (owner == nullptr)
    return;
  for (VirtualSlots *probe : std::initializer_list<VirtualSlots *>{
           &selectNode, &checkSubtarget, &checkNode, &checkWithOperands, &checkComplex})
    probe->attach(*owner->Selector);
}

} // namespace cglens::record
