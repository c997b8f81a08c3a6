// IR blocks coming and going, the terminators that hold their edges, and values being replaced.
//
// A parameter that a probe only passes on is declared as the machine word that carries it.
#include "engine/record/cfg/ir/block_probes.h"

#include "engine/record/llvm_version.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/IR/Instructions.h>

namespace cglens::record {
namespace {

using Block = llvm::BasicBlock;

/// Runs LLVM's `edit` as one act, and records what it did to the function.
template <class Edit> void editIr(const llvm::Function *function, Edit edit) {
  FunctionRecording *recording = Recording::editing(function);
  if (recording != nullptr && !recording->hasMachineCode() &&
      !recording->state<IrEditState>().blockEditsAreOne)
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

void labelReplacement(const llvm::Instruction &instruction, const llvm::Value &replacement) {
  FunctionRecording *recording = Recording::editing(functionOf(instruction.getParent()));
  if (recording == nullptr || recording->hasMachineCode() || instruction.use_empty())
    return;
  recording->look();
  recording->ir().touchUsers(instruction);
  const trace::InstructionId id = recording->ir().idOf(&instruction);
  std::string text;
  llvm::raw_string_ostream out(text);
  const trace::InstructionId by =
      replacement.hasName() ? trace::InstructionId()
                            : recording->ir().idOf(llvm::dyn_cast<llvm::Instruction>(&replacement));
  if (!by)
    replacement.printAsOperand(out, /*PrintType=*/false,
                               llvm::isa<llvm::Instruction>(replacement) && !replacement.hasName()
                                   ? recording->slots().of(*instruction.getFunction())
                                   : recording->slots().roughlyOf(*instruction.getFunction()));
  const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
  trace::Step step{trace::event::ValueReplace{id, tidy(text), by}};
  if (phi != nullptr && phi->getNumIncomingValues() == 1 &&
      phi->getIncomingValue(0) == &replacement)
    step.event = trace::event::PhiFold{id, tidy(text), by};
  recording->label([step] { return step; });
  recording->state<IrEditState>().justReplaced = &instruction;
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

CGLENS_PROBE(createJump,
             "_ZN4llvm10BranchInstC1EPNS_10BasicBlockE" CGLENS_ALLOCATION "NS_14InsertPositionE",
             void, llvm::BranchInst *branch, Block *target,
             CGLENS_SINCE(20, llvm::User::AllocInfo allocation, ) llvm::InsertPosition position) {
  editIr(functionAt(position),
         [&] { createJump(branch, target, CGLENS_SINCE(20, allocation, ) position); });
}

CGLENS_PROBE(createBranch,
             "_ZN4llvm10BranchInstC1EPNS_10BasicBlockES2_PNS_5ValueE" CGLENS_ALLOCATION
             "NS_14InsertPositionE",
             void, llvm::BranchInst *branch, Block *taken, Block *other, llvm::Value *condition,
             CGLENS_SINCE(20, llvm::User::AllocInfo allocation, ) llvm::InsertPosition position) {
  editIr(functionAt(position), [&] {
    createBranch(branch, taken, other, condition, CGLENS_SINCE(20, allocation, ) position);
  });
}

// IRBuilder makes a branch first, and inserts it afterwards.
CGLENS_PROBE(insertIrInstruction,
             "_ZN4llvm11Instruction10insertIntoEPNS_10BasicBlockENS_21ilist_iterator_w_bitsINS_"
             "12ilist_detail12node_optionsIS0_" CGLENS_IR_LIST_OPTIONS "S1_EELb0ELb0EEE",
             Block::iterator, llvm::Instruction *instruction, Block *block, Block::iterator at) {
  editIr(instruction->isTerminator() ? block->getParent() : nullptr,
         [&] { at = insertIrInstruction(instruction, block, at); });
  return at;
}

CGLENS_PROBE(eraseIrInstruction, "_ZN4llvm11Instruction15eraseFromParentEv", Block::iterator,
             llvm::Instruction *instruction) {
  const llvm::Function *function = functionOf(instruction->getParent());
  FunctionRecording *recording = Recording::editing(function);
  // Erasing an instruction that has just been replaced is the end of that step.
  if (recording != nullptr && recording->hasLabel() &&
      instruction == recording->state<IrEditState>().justReplaced) {
    const Block::iterator next = eraseIrInstruction(instruction);
    recording->look();
    return next;
  }
  Block::iterator next;
  editIr(instruction->isTerminator() ? function : nullptr,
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
  if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(value))
    labelReplacement(*instruction, *replacement);
  const llvm::Function *function = functionOf(llvm::dyn_cast<Block>(value));
  editIr(function, [&] {
    if (FunctionRecording *recording = Recording::editing(function))
      recording->ir().touchUsers(*value);
    replaceIrUses(value, replacement);
  });
}

} // namespace cglens::record
