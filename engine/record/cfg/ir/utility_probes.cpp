// LLVM's utilities that split, merge and delete IR blocks.
//
// A parameter that a probe only passes on is declared as the machine word that carries it.
#include "engine/record/cfg/ir/block_probes.h"
#include "engine/record/probes/call.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/SaveAndRestore.h>

#define CGLENS_IR_ITERATOR(block)                                                                  \
  "NS_21ilist_iterator_w_bitsINS_12ilist_detail12node_optionsINS_"                                 \
  "11InstructionE" CGLENS_IR_LIST_OPTIONS block "EELb0ELb0EEE"

namespace cglens::record {
namespace {

using Block = llvm::BasicBlock;

FunctionRecording *editingIr(const llvm::Function *function) {
  FunctionRecording *recording = Recording::editing(function);
  return recording != nullptr && !recording->hasMachineCode() ? recording : nullptr;
}

/// Passes `edit`'s result on.
template <class Edit> auto rewrite(const Block *block, const char *call, Edit edit) {
  decltype(edit()) result{};
  recordRewrite(editingIr(block->getParent()), call, [&] { result = edit(); });
  return result;
}

template <class Edit>
Block *splitIrEdge(const Block *from, const Block *to, const char *call, Edit edit) {
  FunctionRecording *recording = editingIr(from->getParent());
  Block *between = nullptr;
  recordCall(
      recording, [&] { between = edit(); },
      [&]() -> Closer {
        const IrShadow &shadow = recording->ir();
        if (!shadow.idOf(between) || !shadow.idOf(from) || !shadow.idOf(to))
          return std::nullopt;
        return trace::Step{trace::event::EdgeSplit{shadow.idOf(from), shadow.idOf(to),
                                                   shadow.idOf(between), call}};
      });
  return between;
}

/// LLVM tries this on every block, and a look costs as much as the function is long.
bool mayFold(const Block &block) {
  const auto *branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
  if (branch == nullptr)
    return block.getTerminator()->getNumSuccessors() > 0;
  return branch->isConditional() && (llvm::isa<llvm::Constant>(branch->getCondition()) ||
                                     branch->getSuccessor(0) == branch->getSuccessor(1));
}

} // namespace

CGLENS_PROBE(cutIrBlock,
             "_ZN4llvm10BasicBlock15splitBasicBlockE" CGLENS_IR_ITERATOR("S0_") "RKNS_5TwineEb",
             Block *, Block *block, Block::iterator at, void *name, bool before) {
  FunctionRecording *recording = editingIr(block->getParent());
  Block *half = nullptr;
  const auto cut = [&] { half = cutIrBlock(block, at, name, before); };
  recordRewrite(recording, "splitBasicBlock",
                [&] { recording != nullptr ? recording->watch(cut) : cut(); });
  return half;
}

CGLENS_PROBE(splitIrBlock,
             "_ZN4llvm10SplitBlockEPNS_10BasicBlockE" CGLENS_IR_ITERATOR(
                 "S0_") "PNS_14DomTreeUpdaterEPNS_8LoopInfoEPNS_16MemorySSAUpdaterERKNS_5TwineEb",
             Block *, Block *block, Block::iterator at, void *updater, void *loops, void *memory,
             void *name, bool before) {
  return rewrite(block, "SplitBlock",
                 [&] { return splitIrBlock(block, at, updater, loops, memory, name, before); });
}

CGLENS_PROBE(insertIfThen,
             "_ZN4llvm25SplitBlockAndInsertIfThenEPNS_5ValueE" CGLENS_IR_ITERATOR(
                 "NS_10BasicBlockE") "bPNS_6MDNodeEPNS_14DomTreeUpdaterEPNS_8LoopInfoEPS6_",
             void *, void *condition, Block::iterator at, bool unreachable, void *weights,
             void *updater, void *loops, void *then) {
  return rewrite(at->getParent(), "SplitBlockAndInsertIfThen", [&] {
    return insertIfThen(condition, at, unreachable, weights, updater, loops, then);
  });
}

CGLENS_PROBE(insertIfThenElse,
             "_ZN4llvm29SplitBlockAndInsertIfThenElseEPNS_5ValueE" CGLENS_IR_ITERATOR(
                 "NS_10BasicBlockE") "PPS5_SA_PNS_6MDNodeEPNS_14DomTreeUpdaterEPNS_8LoopInfoE",
             void, void *condition, Block::iterator at, void *then, void *otherwise, void *weights,
             void *updater, void *loops) {
  recordRewrite(editingIr(at->getFunction()), "SplitBlockAndInsertIfThenElse",
                [&] { insertIfThenElse(condition, at, then, otherwise, weights, updater, loops); });
}

CGLENS_PROBE(splitAnyIrEdge,
             "_ZN4llvm9SplitEdgeEPNS_10BasicBlockES1_PNS_13DominatorTreeEPNS_8LoopInfoEPNS_"
             "16MemorySSAUpdaterERKNS_5TwineE",
             Block *, Block *from, Block *to, void *dominators, void *loops, void *memory,
             void *name) {
  return splitIrEdge(from, to, "SplitEdge",
                     [&] { return splitAnyIrEdge(from, to, dominators, loops, memory, name); });
}

CGLENS_PROBE(splitIrEdgeIfCritical,
             "_ZN4llvm17SplitCriticalEdgeEPNS_11InstructionEjRKNS_"
             "28CriticalEdgeSplittingOptionsERKNS_5TwineE",
             Block *, llvm::Instruction *terminator, unsigned index, void *options, void *name) {
  return splitIrEdge(terminator->getParent(), terminator->getSuccessor(index), "SplitCriticalEdge",
                     [&] { return splitIrEdgeIfCritical(terminator, index, options, name); });
}

CGLENS_PROBE(splitCriticalIrEdge,
             "_ZN4llvm22SplitKnownCriticalEdgeEPNS_11InstructionEjRKNS_"
             "28CriticalEdgeSplittingOptionsERKNS_5TwineE",
             Block *, llvm::Instruction *terminator, unsigned index, void *options, void *name) {
  return splitIrEdge(terminator->getParent(), terminator->getSuccessor(index),
                     "SplitKnownCriticalEdge",
                     [&] { return splitCriticalIrEdge(terminator, index, options, name); });
}

CGLENS_PROBE(splitPredecessors,
             "_ZN4llvm22SplitBlockPredecessorsEPNS_10BasicBlockENS_8ArrayRefIS1_EEPKcPNS_"
             "13DominatorTreeEPNS_8LoopInfoEPNS_16MemorySSAUpdaterEb",
             Block *, Block *block, llvm::ArrayRef<Block *> predecessors, void *suffix,
             void *dominators, void *loops, void *memory, bool keepLcssa) {
  return rewrite(block, "SplitBlockPredecessors", [&] {
    return splitPredecessors(block, predecessors, suffix, dominators, loops, memory, keepLcssa);
  });
}

CGLENS_PROBE(mergeIrBlock,
             "_ZN4llvm25MergeBlockIntoPredecessorEPNS_10BasicBlockEPNS_14DomTreeUpdaterEPNS_"
             "8LoopInfoEPNS_16MemorySSAUpdaterEPNS_23MemoryDependenceResultsEbPNS_13DominatorTreeE",
             bool, Block *block, void *updater, void *loops, void *memory, void *dependences,
             bool twoSuccessors, void *dominators) {
  return rewrite(block, "MergeBlockIntoPredecessor", [&] {
    // Halfway through, the predecessor branches to itself, which is no step that anyone means.
    std::optional<llvm::SaveAndRestore<bool>> quiet;
    if (FunctionRecording *recording = editingIr(block->getParent()))
      quiet.emplace(recording->state<IrEditState>().blockEditsAreOne, true);
    return mergeIrBlock(block, updater, loops, memory, dependences, twoSuccessors, dominators);
  });
}

CGLENS_PROBE(deleteDeadBlock, "_ZN4llvm15DeleteDeadBlockEPNS_10BasicBlockEPNS_14DomTreeUpdaterEb",
             void, Block *block, void *updater, bool keepPhis) {
  recordRewrite(editingIr(block->getParent()), "DeleteDeadBlock",
                [&] { deleteDeadBlock(block, updater, keepPhis); });
}

CGLENS_PROBE(deleteUnreachable,
             "_ZN4llvm26EliminateUnreachableBlocksERNS_8FunctionEPNS_14DomTreeUpdaterEb", bool,
             llvm::Function *function, void *updater, bool keepPhis) {
  return rewrite(&function->getEntryBlock(), "EliminateUnreachableBlocks",
                 [&] { return deleteUnreachable(function, updater, keepPhis); });
}

CGLENS_PROBE(
    deleteDeadPhis,
    "_ZN4llvm14DeleteDeadPHIsEPNS_10BasicBlockEPKNS_17TargetLibraryInfoEPNS_16MemorySSAUpdaterE",
    bool, Block *block, void *library, void *memory) {
  const auto edit = [&] { return deleteDeadPhis(block, library, memory); };
  // LLVM follows a PHI only as long as each instruction has one user, and deletes a chain that
  // ends or comes round.
  const bool any = llvm::any_of(block->phis(), [](const llvm::PHINode &phi) {
    llvm::SmallPtrSet<const llvm::User *, 4> seen;
    const llvm::User *link = &phi;
    while (link->hasOneUser() && seen.insert(link).second)
      link = *link->user_begin();
    return (link->use_empty() || seen.contains(link)) &&
           !llvm::cast<llvm::Instruction>(link)->mayHaveSideEffects() &&
           !llvm::cast<llvm::Instruction>(link)->isTerminator();
  });
  return any ? rewrite(block, "DeleteDeadPHIs", edit) : edit();
}

CGLENS_PROBE(foldTerminator,
             "_ZN4llvm22ConstantFoldTerminatorEPNS_10BasicBlockEbPKNS_17TargetLibraryInfoEPNS_"
             "14DomTreeUpdaterE",
             bool, Block *block, bool deleteConditions, void *library, void *updater) {
  const auto edit = [&] { return foldTerminator(block, deleteConditions, library, updater); };
  return mayFold(*block) ? rewrite(block, "ConstantFoldTerminator", edit) : edit();
}

} // namespace cglens::record
