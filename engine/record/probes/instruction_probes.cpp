// Machine instructions coming, going and moving. The list callbacks run before the edit that they
// announce, so these probes only mark blocks, to be read at the next look.
#include "engine/record/probes/instruction_hook.h"
#include "engine/record/probes/machine_edit.h"
#include "engine/record/registers/fast_probes.h"
#include "engine/record/selection/instructions/spans.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

using Block = llvm::MachineBasicBlock;
using Instruction = llvm::MachineInstr;
using List = llvm::ilist_traits<Instruction>;

template <class Touch> void aboutToEdit(const Block *block, Touch touch) {
  withShadow(block->getParent(), [&](FunctionRecording &recording, MachineShadow &shadow) {
    if (shadow.hasAnnouncedEdit())
      recording.look();
    else
      recording.lookBeforeEditing(block);
    touch(shadow);
  });
}

void aboutToEdit(const Block *block) {
  aboutToEdit(block, [&](MachineShadow &shadow) { shadow.touch(block); });
}

void aboutToInsert(const Block *block) {
  aboutToEdit(block, [&](MachineShadow &shadow) { shadow.touchForInsertion(block); });
}

void aboutToRemove(const Instruction &instruction) {
  aboutToEdit(instruction.getParent(),
              [&](MachineShadow &shadow) { shadow.touchForRemoval(instruction); });
}

} // namespace

CGLENS_PROBE(createInstruction,
             "_ZN4llvm15MachineFunction18CreateMachineInstrERKNS_11MCInstrDescENS_8DebugLocEb",
             Instruction *, llvm::MachineFunction *function, const llvm::MCInstrDesc *description,
             llvm::DebugLoc *location, bool noImplicit) {
  Instruction *instruction = createInstruction(function, description, location, noImplicit);
  withShadow(function, [&](FunctionRecording &recording, MachineShadow &shadow) {
    InstructionHook::showAll(recording, *instruction);
    shadow.created(instruction, nullptr);
    Spans::seeEdit(*instruction, true);
  });
  return instruction;
}

CGLENS_PROBE(cloneInstruction, "_ZN4llvm15MachineFunction17CloneMachineInstrEPKNS_12MachineInstrE",
             Instruction *, llvm::MachineFunction *function, const Instruction *original) {
  Instruction *clone = cloneInstruction(function, original);
  withShadow(function,
             [&](FunctionRecording &, MachineShadow &shadow) { shadow.created(clone, original); });
  return clone;
}

CGLENS_PROBE(cloneBundle,
             "_ZN4llvm15MachineFunction23cloneMachineInstrBundleERNS_17MachineBasicBlockENS_"
             "26MachineInstrBundleIteratorINS_12MachineInstrELb0EEERKS4_",
             Instruction *, llvm::MachineFunction *function, Block *block, Block::iterator before,
             const Instruction *original) {
  aboutToEdit(block);
  Instruction *clone = cloneBundle(function, block, before, original);
  withShadow(function,
             [&](FunctionRecording &, MachineShadow &shadow) { shadow.created(clone, original); });
  return clone;
}

CGLENS_PROBE(deleteInstruction, "_ZN4llvm15MachineFunction18deleteMachineInstrEPNS_12MachineInstrE",
             void, llvm::MachineFunction *function, Instruction *instruction) {
  withShadow(function,
             [&](FunctionRecording &, MachineShadow &shadow) { shadow.destroyed(instruction); });
  Spans::seeEdit(*instruction, false);
  deleteInstruction(function, instruction);
}

CGLENS_PROBE(setOpcode, "_ZN4llvm12MachineInstr7setDescERKNS_11MCInstrDescE", void,
             Instruction *instruction, const llvm::MCInstrDesc *description) {
  Spans::seeEdit(*instruction, true);
  setOpcode(instruction, description);
}

CGLENS_PROBE(setRegister, "_ZN4llvm14MachineOperand6setRegENS_8RegisterE", void,
             llvm::MachineOperand *operand, llvm::Register reg) {
  if (operand->getParent() != nullptr) {
    seeFastAssignment(*operand, reg);
    Spans::seeEdit(*operand->getParent(), false);
    if (FunctionRecording *recording = Recording::editing();
        recording != nullptr && recording->hasMachineCode())
      recording->machine().touchForRenaming(*operand->getParent());
  }
  setRegister(operand, reg);
}

CGLENS_PROBE(linkInstruction, "_ZN4llvm12ilist_traitsINS_12MachineInstrEE13addNodeToListEPS1_",
             void, List *list, Instruction *instruction) {
  aboutToInsert(list->Parent);
  linkInstruction(list, instruction);
}

CGLENS_PROBE(insertInstruction,
             "_ZN4llvm17MachineBasicBlock6insertENS_14ilist_iteratorINS_12ilist_detail12node_"
             "optionsINS_12MachineInstrELb1ELb1EvLb0EvEELb0ELb0EEEPS4_",
             Block::instr_iterator, Block *block, Block::instr_iterator before,
             Instruction *instruction) {
  aboutToInsert(block);
  return insertInstruction(block, before, instruction);
}

CGLENS_PROBE(unlinkInstruction,
             "_ZN4llvm12ilist_traitsINS_12MachineInstrEE18removeNodeFromListEPS1_", void,
             List *list, Instruction *instruction) {
  aboutToRemove(*instruction);
  unlinkInstruction(list, instruction);
}

CGLENS_PROBE(eraseInstruction,
             "_ZN4llvm17MachineBasicBlock5eraseENS_14ilist_iteratorINS_12ilist_detail12node_"
             "optionsINS_12MachineInstrELb1ELb1EvLb0EvEELb0ELb0EEE",
             Block::instr_iterator, Block *block, Block::instr_iterator instruction) {
  aboutToRemove(*instruction);
  return eraseInstruction(block, instruction);
}

CGLENS_PROBE(spliceInstructions,
             "_ZN4llvm12ilist_traitsINS_12MachineInstrEE21transferNodesFromListERS2_NS_14ilist_"
             "iteratorINS_12ilist_detail12node_optionsIS1_Lb1ELb1EvLb0EvEELb0ELb0EEES8_",
             void, List *to, List *from, Block::instr_iterator first, Block::instr_iterator last) {
  aboutToEdit(to->Parent);
  if (to != from)
    withShadow(to->Parent->getParent(), [&](FunctionRecording &recording, MachineShadow &shadow) {
      recording.look();
      shadow.touch(to->Parent);
      shadow.touch(from->Parent);
      recording.announceEdit();
    });
  spliceInstructions(to, from, first, last);
}

#if LLVM_VERSION_MAJOR >= 20
CGLENS_PROBE(blameInstruction, "_ZNK4llvm12MachineInstr18emitInlineAsmErrorERKNS_5TwineE", void,
             const Instruction *instruction, const llvm::Twine *message) {
  FunctionRecording *function = Recording::editing(instruction->getMF());
  if (function == nullptr || !function->hasMachineCode())
    return blameInstruction(instruction, message);
  Recording &recording = *Recording::active();
  const llvm::SaveAndRestore scope(
      recording.errors().culprit(),
      std::optional(ErrorLog::Site{function->id(), recording.pass(),
                                   function->machine().idOf(instruction),
                                   instruction->getDebugLoc()}));
  blameInstruction(instruction, message);
}
#endif

} // namespace cglens::record
