// Passes that lose the variable that -plant-variable names, in the way that -plant does.
#include "tests/plugins/placement.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace cglens::test {
namespace {

llvm::cl::opt<std::string>
    victim("plant-variable"); // NOLINT(bugprone-throwing-static-initialization)

struct IrPlanter : llvm::FunctionPass {
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM looks for it.
  IrPlanter() : FunctionPass(ID) {}

  bool runOnFunction(llvm::Function &function) override {
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      for (llvm::DbgVariableRecord &record :
           llvm::make_early_inc_range(llvm::filterDbgVars(instruction.getDbgRecordRange())))
        if (record.getVariable()->getName() == victim && what == "delete")
          record.eraseFromParent();
        else if (record.getVariable()->getName() == victim)
          record.setKillLocation();
    return true;
  }
};

llvm::MachineInstr *definitionOf(llvm::MachineInstr &value) {
  llvm::MachineFunction &function = *value.getMF();
  for (const llvm::MachineOperand &operand : value.debug_operands()) {
    if (operand.isReg() && operand.getReg().isVirtual())
      return function.getRegInfo().getUniqueVRegDef(operand.getReg());
    for (llvm::MachineBasicBlock &block : function)
      for (llvm::MachineInstr &instruction : block)
        if (operand.isDbgInstrRef() &&
            instruction.peekDebugInstrNum() == operand.getInstrRefInstrIndex())
          return &instruction;
  }
  return nullptr;
}

/// Does the definition's work anew, into another register, and tells no debug value.
void replace(llvm::MachineInstr &definition) {
  llvm::MachineFunction &function = *definition.getMF();
  llvm::MachineRegisterInfo &registers = function.getRegInfo();
  if (!registers.isSSA() || !definition.getOperand(0).isReg() ||
      !definition.getOperand(0).getReg().isVirtual())
    return;
  const llvm::Register old = definition.getOperand(0).getReg();
  const llvm::Register fresh = registers.cloneVirtualRegister(old);
  definition.getParent()->insert(definition.getIterator(), function.CloneMachineInstr(&definition));
  definition.eraseFromParent();
  for (llvm::MachineOperand &operand :
       llvm::make_early_inc_range(registers.reg_nodbg_operands(old)))
    operand.setReg(fresh);
}

void overwrite(llvm::MachineInstr &value, const llvm::MachineOperand &place) {
  if (!place.isReg() || !place.getReg().isPhysical() ||
      !value.getMF()->getProperties().hasNoVRegs())
    return;
  const llvm::TargetInstrInfo &opcodes = *value.getMF()->getSubtarget().getInstrInfo();
  BuildMI(*value.getParent(), std::next(value.getIterator()), {},
          opcodes.get(llvm::TargetOpcode::INLINEASM))
      .addExternalSymbol("")
      .addImm(llvm::InlineAsm::Extra_HasSideEffects)
      .addReg(place.getReg(), llvm::RegState::ImplicitDefine);
}

void spoil(llvm::MachineInstr &value) {
  llvm::MachineInstr *definition = definitionOf(value);
  if (what == "delete") {
    value.eraseFromParent();
  } else if (what == "undefine") {
    if (value.isDebugRef())
      value.setDesc(
          value.getMF()->getSubtarget().getInstrInfo()->get(llvm::TargetOpcode::DBG_VALUE_LIST));
    for (llvm::MachineOperand &operand : value.debug_operands())
      operand.ChangeToRegister({}, false);
  } else if (what == "clobber") {
    overwrite(value, value.isDebugRef() && definition != nullptr ? definition->getOperand(0)
                                                                 : value.getDebugOperand(0));
  } else if (definition != nullptr && what == "replace") {
    replace(*definition);
  } else if (definition != nullptr && what == "hoist" && !value.isDebugRef() &&
             !definition->isPHI() && definition->getParent() == value.getParent()) {
    value.getParent()->splice(definition->getIterator(), value.getParent(), value.getIterator());
  }
}

struct Planter : llvm::MachineFunctionPass {
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM looks for it.
  Planter() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    std::vector<llvm::MachineInstr *> values;
    for (llvm::MachineBasicBlock &block : function)
      for (llvm::MachineInstr &instruction : block)
        if (instruction.isDebugValueLike() && instruction.getDebugVariable()->getName() == victim)
          values.push_back(&instruction);
    for (llvm::MachineInstr *value : values)
      spoil(*value);
    return true;
  }
};

// NOLINTBEGIN(bugprone-throwing-static-initialization)
const llvm::RegisterPass<IrPlanter> InIr("ir-planter", "Lose a variable in IR");
const llvm::RegisterPass<Planter> InMachineCode("planter", "Lose a variable");
// NOLINTEND(bugprone-throwing-static-initialization)

} // namespace
} // namespace cglens::test
