// IR blocks coming and going, and the terminators that hold their edges.
//
// A parameter that a probe only passes on is declared as the machine word that carries it.
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/IR/Instructions.h>

namespace cglens::record {
namespace {

using Block = llvm::BasicBlock;

/// Runs LLVM's `edit` as one act, and records what it did to the function.
template <class Edit> void editIr(const llvm::Function *function, Edit edit) {
  FunctionRecording *recording = Recording::editing(function);
  if (recording != nullptr && !recording->hasMachineCode())
    recording->watch(edit);
  else
    edit();
}

const llvm::Function *functionOf(const Block *block) {
  return block != nullptr ? block->getParent() : nullptr;
}

const llvm::Function *functionAt(llvm::InsertPosition position) {
  return position.isValid() ? functionOf(position.getBasicBlock()) : nullptr;
}

} // namespace

CGLENS_PROBE(createIrBlock,
             "_ZN4llvm10BasicBlockC1ERNS_11LLVMContextERKNS_5TwineEPNS_8FunctionEPS0_", void,
             Block *block, void *context, void *name, llvm::Function *function, Block *before) {
  editIr(function, [&] { createIrBlock(block, context, name, function, before); });
}

CGLENS_PROBE(eraseIrBlock, "_ZN4llvm10BasicBlock15eraseFromParentEv", void *, Block *block) {
  void *next = nullptr;
  editIr(block->getParent(), [&] { next = eraseIrBlock(block); });
  return next;
}

CGLENS_PROBE(splitIrBlock,
             "_ZN4llvm10BasicBlock15splitBasicBlockENS_21ilist_iterator_w_bitsINS_12ilist_detail12"
             "node_optionsINS_11InstructionELb0ELb0EvLb1ES0_EELb0ELb0EEERKNS_5TwineEb",
             Block *, Block *block, Block::iterator at, void *name, bool before) {
  Block *half = nullptr;
  editIr(block->getParent(), [&] { half = splitIrBlock(block, at, name, before); });
  return half;
}

CGLENS_PROBE(mergeIrBlock,
             "_ZN4llvm25MergeBlockIntoPredecessorEPNS_10BasicBlockEPNS_14DomTreeUpdaterEPNS_"
             "8LoopInfoEPNS_16MemorySSAUpdaterEPNS_23MemoryDependenceResultsEbPNS_13DominatorTreeE",
             bool, Block *block, void *updater, void *loops, void *memory, void *dependences,
             bool twoSuccessors, void *dominators) {
  bool merged = false;
  editIr(block->getParent(), [&] {
    merged = mergeIrBlock(block, updater, loops, memory, dependences, twoSuccessors, dominators);
  });
  return merged;
}

CGLENS_PROBE(createJump,
             "_ZN4llvm10BranchInstC1EPNS_10BasicBlockENS_4User9AllocInfoENS_14InsertPositionE",
             void, llvm::BranchInst *branch, Block *target, llvm::User::AllocInfo allocation,
             llvm::InsertPosition position) {
  editIr(functionAt(position), [&] { createJump(branch, target, allocation, position); });
}

CGLENS_PROBE(createBranch,
             "_ZN4llvm10BranchInstC1EPNS_10BasicBlockES2_PNS_5ValueENS_4User9AllocInfoENS_"
             "14InsertPositionE",
             void, llvm::BranchInst *branch, Block *taken, Block *other, llvm::Value *condition,
             llvm::User::AllocInfo allocation, llvm::InsertPosition position) {
  editIr(functionAt(position),
         [&] { createBranch(branch, taken, other, condition, allocation, position); });
}

// IRBuilder makes a branch first, and inserts it afterwards.
CGLENS_PROBE(insertIrInstruction,
             "_ZN4llvm11Instruction10insertIntoEPNS_10BasicBlockENS_21ilist_iterator_w_bitsINS_"
             "12ilist_detail12node_optionsIS0_Lb0ELb0EvLb1ES1_EELb0ELb0EEE",
             Block::iterator, llvm::Instruction *instruction, Block *block, Block::iterator at) {
  editIr(instruction->isTerminator() ? block->getParent() : nullptr,
         [&] { at = insertIrInstruction(instruction, block, at); });
  return at;
}

CGLENS_PROBE(eraseIrInstruction, "_ZN4llvm11Instruction15eraseFromParentEv", Block::iterator,
             llvm::Instruction *instruction) {
  Block::iterator next;
  editIr(instruction->isTerminator() ? functionOf(instruction->getParent()) : nullptr,
         [&] { next = eraseIrInstruction(instruction); });
  return next;
}

CGLENS_PROBE(setIrSuccessor, "_ZN4llvm11Instruction12setSuccessorEjPNS_10BasicBlockE", void,
             llvm::Instruction *terminator, unsigned index, Block *successor) {
  editIr(functionOf(terminator->getParent()),
         [&] { setIrSuccessor(terminator, index, successor); });
}

CGLENS_PROBE(replaceIrSuccessor, "_ZN4llvm11Instruction20replaceSuccessorWithEPNS_10BasicBlockES2_",
             void, llvm::Instruction *terminator, Block *old, Block *replacement) {
  editIr(functionOf(terminator->getParent()),
         [&] { replaceIrSuccessor(terminator, old, replacement); });
}

CGLENS_PROBE(replaceIrUses, "_ZN4llvm5Value18replaceAllUsesWithEPS0_", void, llvm::Value *value,
             llvm::Value *replacement) {
  editIr(functionOf(llvm::dyn_cast<Block>(value)), [&] { replaceIrUses(value, replacement); });
}

} // namespace cglens::record
