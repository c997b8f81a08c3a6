// The workbench's edits of IR blocks and edges.
#include "engine/record/workbench/utilities.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace cglens::record {

namespace {

using Block = llvm::BasicBlock;
using trace::Utility;

Refusal splitBefore(llvm::Instruction &first) {
  Block &block = *first.getParent();
  if (llvm::isa<llvm::PHINode>(first) || first.isEHPad())
    return "a PHI or an exception pad must stay at the head of its block";
  for (const llvm::CallInst *call :
       {block.getTerminatingMustTailCall(), block.getTerminatingDeoptimizeCall()})
    if (call != nullptr && call->comesBefore(&first))
      return "nothing may come between that call and its return";
  for (const llvm::Instruction &moved : llvm::make_range(first.getIterator(), block.end()))
    if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&moved))
      if (llvm::is_contained(
              {llvm::Intrinsic::localescape, llvm::Intrinsic::experimental_convergence_entry,
               llvm::Intrinsic::experimental_convergence_loop, llvm::Intrinsic::callbr_landingpad},
              intrinsic->getIntrinsicID()))
        return intrinsic->getCalledFunction()->getName().str() + " must stay in its block";
  llvm::SplitBlock(&block, first.getIterator());
  return {};
}

/// Why the edge cannot be pointed at a new block.
Refusal checkEdge(const Block &from, const Block &to) {
  if (!llvm::is_contained(llvm::successors(&from), &to))
    return "there is no such edge";
  if (to.isEHPad())
    return "the edge leads to an exception pad, which only the unwinder may enter";
  if (llvm::isa<llvm::IndirectBrInst, llvm::CallBrInst>(from.getTerminator()))
    return std::string(from.getTerminator()->getOpcodeName()) +
           " jumps to an address, which cannot be redirected";
  return {};
}

Refusal splitEdges(llvm::ArrayRef<Block *> sources, Block &to, Utility utility) {
  for (const Block *from : sources)
    if (Refusal refusal = checkEdge(*from, to); !refusal.empty())
      return refusal;
  if (utility == Utility::SplitEdge)
    llvm::SplitEdge(sources.front(), &to);
  else
    llvm::SplitBlockPredecessors(&to, sources, ".split",
                                 static_cast<llvm::DominatorTree *>(nullptr));
  return {};
}

Refusal merge(Block &block) {
  const Block *predecessor = block.getUniquePredecessor();
  if (predecessor == nullptr)
    return llvm::pred_empty(&block) ? "the block has no predecessor"
                                    : "the block has more than one predecessor";
  if (predecessor == &block)
    return "the block is its own only predecessor";
  if (predecessor->getUniqueSuccessor() != &block)
    return "its predecessor has another successor";
  if (block.hasAddressTaken())
    return "the block's address is taken";
  return llvm::MergeBlockIntoPredecessor(&block)
             ? ""
             : "its predecessor ends in more than a branch, or a PHI in it is its own input";
}

Refusal removeSuccessor(Block &from, Block &to) {
  llvm::Instruction *terminator = from.getTerminator();
  auto *choice = llvm::dyn_cast<llvm::SwitchInst>(terminator);
  const auto edges = llvm::count(llvm::successors(&from), &to);
  if (edges == 0)
    return "there is no such edge";
  if (from.getUniqueSuccessor() == &to)
    return "it is the block's only successor";
  if (choice == nullptr && !llvm::isa<llvm::BranchInst>(terminator))
    return std::string("only br and switch can lose a successor, and this is ") +
           terminator->getOpcodeName();
  if (choice != nullptr && choice->getDefaultDest() == &to)
    return "a switch cannot do without its default";
  // PHIs with one input are kept, to be folded as a step of their own.
  const auto detach = [&] {
    to.removePredecessor(&from, /*KeepOneInputPHIs=*/to.hasNPredecessorsOrMore(2));
  };
  if (choice == nullptr) {
    detach();
    Block *kept = terminator->getSuccessor(terminator->getSuccessor(0) == &to ? 1 : 0);
    llvm::ReplaceInstWithInst(terminator, llvm::BranchInst::Create(kept));
    return {};
  }
  llvm::SwitchInstProfUpdateWrapper weighted(*choice);
  for (auto one = choice->case_begin(); one != choice->case_end();)
    if (one->getCaseSuccessor() == &to) {
      detach();
      one = weighted.removeCase(one);
    } else {
      ++one;
    }
  return {};
}

Refusal deleteDead(Block &block) {
  if (block.isEntryBlock())
    return "it is the entry block";
  if (!llvm::pred_empty(&block) && block.getUniquePredecessor() != &block)
    return "the block is not dead, as it has a predecessor";
  llvm::DeleteDeadBlock(&block);
  return {};
}

Refusal tidyPhis(Block &block, Utility utility) {
  if (block.phis().empty())
    return "the block has no PHI";
  if (utility == Utility::DeleteDeadPhis)
    return llvm::DeleteDeadPHIs(&block) ? "" : "each of its PHIs is used";
  if (const unsigned entries = block.phis().begin()->getNumIncomingValues(); entries != 1)
    return "its PHIs have " + std::to_string(entries) + " entries each";
  llvm::FoldSingleEntryPHINodes(&block);
  return {};
}

Refusal editInstruction(llvm::Function &function, const trace::WorkbenchEdit &order,
                        FunctionRecording &recording, llvm::AAResults &aliases) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (recording.ir().idOf(&instruction) == order.instruction)
      return order.utility == Utility::SplitBlock ? splitBefore(instruction)
             : order.utility == Utility::ForwardLoad
                 ? forwardLoad(instruction, recording, aliases)
                 : replaceInstruction(instruction, order.replacement, recording);
  return "that is a debug record, or is not in the function here";
}

} // namespace

Refusal editIr(llvm::Function &function, const trace::WorkbenchEdit &order,
               FunctionRecording &recording, llvm::AAResults &aliases) {
  const Utility utility = order.utility;
  if (utility == Utility::SplitBlock || utility == Utility::ReplaceInstruction ||
      utility == Utility::ForwardLoad)
    return editInstruction(function, order, recording, aliases);
  Block *block = nullptr;
  llvm::SmallVector<Block *> sources;
  for (Block &one : function) {
    if (recording.ir().idOf(&one) == order.block)
      block = &one;
    if (llvm::is_contained(order.sources, recording.ir().idOf(&one)))
      sources.push_back(&one);
  }
  if (block == nullptr || sources.size() != order.sources.size())
    return "the block is not in the function here";
  if (utility == Utility::MergeIntoPredecessor)
    return merge(*block);
  if (utility == Utility::DeleteDeadBlock)
    return deleteDead(*block);
  if (utility == Utility::FoldPhis || utility == Utility::DeleteDeadPhis)
    return tidyPhis(*block, utility);
  if (sources.empty())
    return "no predecessor is chosen";
  return utility == Utility::RemoveSuccessor ? removeSuccessor(*sources.front(), *block)
                                             : splitEdges(sources, *block, utility);
}

} // namespace cglens::record
