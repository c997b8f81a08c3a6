// SplitCriticalEdge of machine code: the split with the analyses that it updates, or its refusal.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/call.h"
#include "engine/record/probes/machine_edit.h"

#include <llvm/CodeGen/LiveVariables.h>
#include <llvm/CodeGen/MachineJumpTableInfo.h>
#include <llvm/CodeGen/MachineLoopInfo.h>

namespace cglens::record {
namespace {

namespace event = trace::event;
using Block = llvm::MachineBasicBlock;

/// The tests of canSplitCriticalEdge, in its order, on an edge that it is known to have refused.
event::Refusal causeOfRefusal(Block &from, const Block &to) {
  if (to.isEHPad())
    return event::Refusal::LandingPad;
  if (to.isInlineAsmBrIndirectTarget())
    return event::Refusal::AsmGotoTarget;
  if (from.getParent()->getTarget().requiresStructuredCFG())
    return event::Refusal::StructuredCfg;
  const llvm::TargetInstrInfo &target = *from.getParent()->getSubtarget().getInstrInfo();
  Block *taken = nullptr;
  Block *other = nullptr;
  llvm::SmallVector<llvm::MachineOperand, 4> condition;
  if (target.analyzeBranch(from, taken, other, condition, /*AllowModify=*/false)) {
    const auto terminator = from.getFirstTerminator();
    return terminator != from.end() && target.getJumpTableIndex(*terminator) >= 0
               ? event::Refusal::SharedJumpTable
               : event::Refusal::UnanalysableBranch;
  }
  return taken != nullptr && taken == other ? event::Refusal::SameTargets : event::Refusal::Unknown;
}

template <class Split> Block *recordSplit(Block *from, Block *to, Split split) {
  FunctionRecording *recording = Recording::editing(from->getParent());
  if (recording == nullptr)
    return split();
  MachineShadow &shadow = recording->machine(*from->getParent());
  Block *between = nullptr;
  recordCall(
      recording,
      [&] {
        shadow.touch(from);
        shadow.touch(to);
        between = split();
        shadow.touch(between);
        shadow.touch(from);
        shadow.touch(to);
      },
      [&]() -> Closer {
        if (between == nullptr)
          return std::nullopt;
        return trace::Step{event::EdgeSplit{shadow.idOf(from), shadow.idOf(to),
                                            shadow.idOf(between), "SplitCriticalEdge"}};
      });
  if (between == nullptr)
    recording->note({.event = event::EdgeRefusal{shadow.idOf(from), shadow.idOf(to),
                                                 causeOfRefusal(*from, *to)},
                     .sighting = trace::Sighting::Derived});
  return between;
}

} // namespace

CGLENS_PROBE(
    splitEdgeForPass,
    "_ZN4llvm17MachineBasicBlock17SplitCriticalEdgeEPS0_PNS_4PassEPNS_15AnalysisManagerINS_"
    "15MachineFunctionEJEEEPSt6vectorINS_15SparseBitVectorILj128EEESaISA_"
    "EE" CGLENS_DOMINATOR_UPDATER,
    Block *, Block *from, Block *to, llvm::Pass *pass, void *analyses,
    void *liveIns CGLENS_SINCE(20, , void *dominators)) {
  return recordSplit(from, to, [&] {
    return splitEdgeForPass(from, to, pass, analyses, liveIns CGLENS_SINCE(20, , dominators));
  });
}

#if LLVM_VERSION_MAJOR >= 21
CGLENS_PROBE(
    splitEdge,
    "_ZN4llvm17MachineBasicBlock17SplitCriticalEdgeEPS0_RKNS0_25SplitCriticalEdgeAnalysesEP"
    "St6vectorINS_15SparseBitVectorILj128EEESaIS7_EEPNS_21MachineDomTreeUpdaterE",
    Block *, Block *from, Block *to, const void *analyses, void *liveIns, void *dominators) {
  return recordSplit(from, to, [&] { return splitEdge(from, to, analyses, liveIns, dominators); });
}
#endif

CGLENS_PROBE(addNewBlock,
             "_ZN4llvm13LiveVariables11addNewBlockEPNS_17MachineBasicBlockES2_S2_RSt6vectorINS_"
             "15SparseBitVectorILj128EEESaIS5_EE",
             void, llvm::LiveVariables *variables, Block *block, Block *from, Block *to,
             void *liveIns) {
  FunctionRecording *recording = Recording::editing(block->getParent());
  if (recording == nullptr)
    return addNewBlock(variables, block, from, to, liveIns);
  recording->followLiveness();
  recording->lookAtCall();
  addNewBlock(variables, block, from, to, liveIns);
  MachineShadow &shadow = recording->machine();
  event::LivenessUpdate step{shadow.idOf(block)};
  for (std::uint32_t index = 0; index < variables->VirtRegInfo.size(); ++index)
    if (const llvm::Register reg = llvm::Register::index2VirtReg(index);
        variables->VirtRegInfo[reg].AliveBlocks.test(static_cast<unsigned>(block->getNumber()))) {
      step.registers.emplace_back(index);
      shadow.disturb(reg);
    }
  recording->note({std::move(step)});
}

#if LLVM_VERSION_MAJOR >= 20
CGLENS_PROBE(
    updateDominators,
    "_ZN4llvm21GenericDomTreeUpdaterINS_21MachineDomTreeUpdaterENS_20MachineDominatorTreeENS_"
    "24MachinePostDominatorTreeEE17splitCriticalEdgeEPNS_17MachineBasicBlockES6_S6_",
    void, void *updater, Block *from, Block *to, Block *between) {
  updateDominators(updater, from, to, between);
  withShadow(from->getParent(), [&](FunctionRecording &recording, MachineShadow &shadow) {
    recording.lookAtCall();
    recording.note(
        {event::DominatorUpdate{shadow.idOf(from), shadow.idOf(to), shadow.idOf(between)}});
  });
}
#endif

} // namespace cglens::record
