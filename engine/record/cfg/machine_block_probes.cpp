// Machine blocks coming and going, and their successors changing.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/call.h"
#include "engine/record/probes/machine_edit.h"

namespace cglens::record {
namespace {

using Block = llvm::MachineBasicBlock;

/// Runs LLVM's `edit` as one act, and records what it did to the parts that `touch` marks.
template <class Edit, class Touch>
void editFunction(const llvm::MachineFunction *function, Edit edit, Touch touch) {
  FunctionRecording *recording = Recording::editing(function);
  if (recording == nullptr)
    return edit();
  MachineShadow &shadow = recording->machine(*function);
  recording->watch([&] {
    edit();
    touch(shadow);
  });
}

template <class Edit> void editBlocks(std::initializer_list<const Block *> blocks, Edit edit) {
  const llvm::MachineFunction *function = (*blocks.begin())->getParent();
  const auto touch = [&](MachineShadow &shadow) {
    for (const Block *block : blocks)
      shadow.touch(block);
  };
  // Before as well, or an operand that was changed earlier would count as this edit's work.
  withShadow(function, [&](FunctionRecording &, MachineShadow &shadow) { touch(shadow); });
  editFunction(function, edit, touch);
}

/// For an edit that reaches further: into the PHIs of successors, or to a block that it makes.
template <class Edit> void editAround(const Block *block, Edit edit) {
  editBlocks({block}, [&] {
    edit();
    withShadow(block->getParent(), [&](FunctionRecording &, MachineShadow &shadow) {
      for (const Block *successor : block->successors())
        shadow.touchWithSuccessors(*successor);
    });
  });
}

template <class Edit> void editLayout(const llvm::MachineFunction *function, Edit edit) {
  editFunction(function, edit, [](MachineShadow &shadow) { shadow.touchLayout(); });
}

} // namespace

CGLENS_PROBE(createBlock,
             "_ZN4llvm15MachineFunction23CreateMachineBasicBlockEPKNS_10BasicBlockESt8optionalINS_"
             "10UniqueBBIDEE",
             Block *, llvm::MachineFunction *function, const llvm::BasicBlock *ir,
             std::optional<llvm::UniqueBBID> id) {
  Block *block = createBlock(function, ir, id);
  withShadow(function, [&](FunctionRecording &, MachineShadow &shadow) { shadow.created(block); });
  return block;
}

CGLENS_PROBE(placeBlock,
             "_ZN4llvm21ilist_callback_traitsINS_17MachineBasicBlockEE13addNodeToListEPS1_", void,
             void *list, Block *block) {
  withShadow(block->getParent(), [&](FunctionRecording &recording, MachineShadow &shadow) {
    recording.look();
    shadow.placed(block);
    recording.announceEdit();
  });
  placeBlock(list, block);
}

CGLENS_PROBE(unplaceBlock,
             "_ZN4llvm21ilist_callback_traitsINS_17MachineBasicBlockEE18removeNodeFromListEPS1_",
             void, void *list, Block *block) {
  withShadow(block->getParent(), [&](FunctionRecording &recording, MachineShadow &shadow) {
    recording.look();
    shadow.touch(block);
    shadow.touchLayout();
    recording.announceEdit();
  });
  unplaceBlock(list, block);
}

CGLENS_PROBE(eraseBlock, "_ZN4llvm17MachineBasicBlock15eraseFromParentEv", void, Block *block) {
  editLayout(block->getParent(), [&] { eraseBlock(block); });
}

CGLENS_PROBE(destroyBlock, "_ZN4llvm17MachineBasicBlockD1Ev", void, Block *block) {
  withShadow(block->getParent(),
             [&](FunctionRecording &, MachineShadow &shadow) { shadow.destroyed(block); });
  destroyBlock(block);
}

CGLENS_PROBE(moveBlockAfter, "_ZN4llvm17MachineBasicBlock9moveAfterEPS0_", void, Block *block,
             Block *other) {
  editLayout(block->getParent(), [&] { moveBlockAfter(block, other); });
}

CGLENS_PROBE(moveBlockBefore, "_ZN4llvm17MachineBasicBlock10moveBeforeEPS0_", void, Block *block,
             Block *other) {
  editLayout(block->getParent(), [&] { moveBlockBefore(block, other); });
}

CGLENS_PROBE(renumberBlocks, "_ZN4llvm15MachineFunction14RenumberBlocksEPNS_17MachineBasicBlockE",
             void, llvm::MachineFunction *function, Block *from) {
  editLayout(function, [&] { renumberBlocks(function, from); });
}

CGLENS_PROBE(addSuccessor, "_ZN4llvm17MachineBasicBlock12addSuccessorEPS0_NS_17BranchProbabilityE",
             void, Block *block, Block *successor, llvm::BranchProbability probability) {
  editBlocks({block}, [&] { addSuccessor(block, successor, probability); });
}

CGLENS_PROBE(addBareSuccessor, "_ZN4llvm17MachineBasicBlock23addSuccessorWithoutProbEPS0_", void,
             Block *block, Block *successor) {
  editBlocks({block}, [&] { addBareSuccessor(block, successor); });
}

CGLENS_PROBE(removeSuccessor, "_ZN4llvm17MachineBasicBlock15removeSuccessorEPS0_b", void,
             Block *block, Block *successor, bool normalize) {
  editBlocks({block}, [&] { removeSuccessor(block, successor, normalize); });
}

CGLENS_PROBE(removeSuccessorAt,
             "_ZN4llvm17MachineBasicBlock15removeSuccessorE" CGLENS_SUCCESSOR_ITERATOR "b",
             Block **, Block *block, Block **successor, bool normalize) {
  Block **next = nullptr;
  editBlocks({block}, [&] { next = removeSuccessorAt(block, successor, normalize); });
  return next;
}

CGLENS_PROBE(replaceSuccessor, "_ZN4llvm17MachineBasicBlock16replaceSuccessorEPS0_S1_", void,
             Block *block, Block *old, Block *replacement) {
  editBlocks({block}, [&] { replaceSuccessor(block, old, replacement); });
}

CGLENS_PROBE(retargetBranches, "_ZN4llvm17MachineBasicBlock22ReplaceUsesOfBlockWithEPS0_S1_", void,
             Block *block, Block *old, Block *replacement) {
  editBlocks({block}, [&] { retargetBranches(block, old, replacement); });
}

CGLENS_PROBE(transferSuccessors, "_ZN4llvm17MachineBasicBlock18transferSuccessorsEPS0_", void,
             Block *to, Block *from) {
  editBlocks({to, from}, [&] { transferSuccessors(to, from); });
}

CGLENS_PROBE(transferWithPhis, "_ZN4llvm17MachineBasicBlock31transferSuccessorsAndUpdatePHIsEPS0_",
             void, Block *to, Block *from) {
  editBlocks({from}, [&] { editAround(to, [&] { transferWithPhis(to, from); }); });
}

CGLENS_PROBE(setProbability,
             "_ZN4llvm17MachineBasicBlock18setSuccProbabilityE" CGLENS_SUCCESSOR_ITERATOR
             "NS_17BranchProbabilityE",
             void, Block *block, Block **successor, llvm::BranchProbability probability) {
  // LLVM sets one at a time, and they sum to one only after the last.
  setProbability(block, successor, probability);
  withShadow(block->getParent(),
             [&](FunctionRecording &, MachineShadow &shadow) { shadow.touch(block); });
}

// Block placement moves blocks by no call that can be wrapped, and then calls this.
CGLENS_PROBE(updateTerminator, "_ZN4llvm17MachineBasicBlock16updateTerminatorEPS0_", void,
             Block *block, Block *formerNext) {
  withShadow(block->getParent(),
             [&](FunctionRecording &, MachineShadow &shadow) { shadow.touchLayoutAfter(*block); });
  editFunction(
      block->getParent(), [&] { updateTerminator(block, formerNext); }, [](MachineShadow &) {});
}

CGLENS_PROBE(computeLiveIns,
             "_ZN4llvm20computeAndAddLiveInsERNS_12LivePhysRegsERNS_17MachineBasicBlockE", void,
             void *registers, Block *block) {
  // It has often just been cleared, which is half of this edit.
  computeLiveIns(registers, block);
  withShadow(block->getParent(), [&](FunctionRecording &recording, MachineShadow &shadow) {
    shadow.touch(block);
    recording.look();
  });
}

CGLENS_PROBE(splitBlockAt,
             "_ZN4llvm17MachineBasicBlock7splitAtERNS_12MachineInstrEbPNS_13LiveIntervalsE",
             Block *, Block *block, llvm::MachineInstr *last, bool updateLiveIns, void *intervals) {
  Block *rest = nullptr;
  editAround(block, [&] { rest = splitBlockAt(block, last, updateLiveIns, intervals); });
  return rest;
}

CGLENS_PROBE(
    replaceTail,
    "_ZNK4llvm15TargetInstrInfo23ReplaceTailWithBranchToENS_26MachineInstrBundleIteratorINS_"
    "12MachineInstrELb0EEEPNS_17MachineBasicBlockE",
    void, const void *target, Block::iterator tail, Block *common) {
  recordRewrite(Recording::editing(common->getParent()), "ReplaceTailWithBranchTo",
                [&] { replaceTail(target, tail, common); });
}

CGLENS_PROBE(duplicateTail,
             "_ZN4llvm14TailDuplicator22tailDuplicateAndUpdateEbPNS_17MachineBasicBlockES2_PNS_"
             "15SmallVectorImplIS2_EEPNS_12function_refIFvS2_EEES5_",
             bool, void *duplicator, bool simple, Block *tail, Block *layoutPredecessor,
             void *copies, void *onRemoval, void *candidates) {
  bool changed = false;
  recordRewrite(Recording::editing(tail->getParent()), "tailDuplicateAndUpdate", [&] {
    changed =
        duplicateTail(duplicator, simple, tail, layoutPredecessor, copies, onRemoval, candidates);
  });
  return changed;
}

} // namespace cglens::record
