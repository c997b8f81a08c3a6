#include "engine/record/shadow/describe_machine.h"

#include "engine/record/flow/behaviour.h"
#include "engine/record/shadow/fingerprint.h"
#include "engine/record/shadow/flags.h"
#include "engine/record/shadow/holes.h"
#include "engine/record/shadow/text_stream.h"

#include <cstring>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace cglens::record {
namespace {

using llvm::MachineOperand;
using trace::Instruction;
using trace::Operand;
using trace::OperandKind;

[[gnu::always_inline]] inline void addOperand(Fingerprint &print, const MachineOperand &operand,
                                              const llvm::MachineFunction &function) {
  // Its first word holds its kind and flags, and a register's number or the low half of an offset.
  std::uint64_t head = 0;
  std::memcpy(&head, static_cast<const void *>(&operand), sizeof head);
  if (operand.isReg()) {
    const llvm::Register reg = operand.getReg();
    if (const llvm::MachineRegisterInfo &registers = function.getRegInfo(); reg.isVirtual())
      head += Fingerprint()
                  .add(registers.getRegClassOrRegBank(reg).getOpaqueValue(),
                       registers.getType(reg).getUniqueRAWLLTData())
                  .value();
    print.add(head);
    return;
  }
  print.add(head & 0xFFFFFU); // The rest is set only in a register.
  if (operand.isImm()) {
    print.add(operand.getImm());
  } else if (operand.isMetadata()) {
    print.add(operand.getMetadata());
  } else if (operand.isMBB()) {
    print.add(operand.getMBB());
  } else if (operand.isRegMask()) {
    print.add(operand.getRegMask());
  } else if (operand.isFI()) {
    // A fixed object is printed by its distance from the latest one.
    const llvm::MachineFrameInfo &frame = function.getFrameInfo();
    const int index = operand.getIndex();
    print.add(index, index < 0 ? frame.getObjectIndexBegin() : 0,
              index >= 0 && index < frame.getObjectIndexEnd() ? frame.getObjectAllocation(index)
                                                              : nullptr);
  } else if (operand.isGlobal()) {
    print.add(operand.getGlobal(), operand.getOffset());
  } else if (operand.isDbgInstrRef()) {
    print.add(operand.getInstrRefInstrIndex(), operand.getInstrRefOpIndex());
  } else {
    print.add(static_cast<std::size_t>(hash_value(operand)));
  }
}

Operand describeRegister(const MachineOperand &operand) {
  const llvm::Register reg = operand.getReg();
  Operand result = reg.isVirtual() ? Operand{OperandKind::VirtualRegister, reg.virtRegIndex()}
                                   : Operand{OperandKind::PhysicalRegister, reg.id()};
  result.flags = flagsOf<Operand::Flag>({{Operand::Def, operand.isDef()},
                                         {Operand::Implicit, operand.isImplicit()},
                                         {Operand::Kill, operand.isKill()},
                                         {Operand::Dead, operand.isDead()},
                                         {Operand::Undef, operand.isUndef()},
                                         {Operand::EarlyClobber, operand.isEarlyClobber()},
                                         {Operand::InternalRead, operand.isInternalRead()}});
  result.subRegister = operand.getSubReg();
  if (operand.isTied())
    result.tiedTo = operand.getParent()->findTiedOperandIdx(operand.getOperandNo());
  return result;
}

Operand describeOperand(const MachineOperand &operand, MachineShadow &shadow,
                        FunctionTables &tables, llvm::ModuleSlotTracker &slots) {
  switch (operand.getType()) {
  case MachineOperand::MO_Register:
    return describeRegister(operand);
  case MachineOperand::MO_Immediate:
    return {OperandKind::Immediate, operand.getImm()};
  case MachineOperand::MO_MachineBasicBlock:
    return {OperandKind::Block, shadow.idOf(operand.getMBB()).index()};
  case MachineOperand::MO_FrameIndex:
    return {OperandKind::FrameIndex, operand.getIndex()};
  case MachineOperand::MO_TargetIndex:
    return {OperandKind::TargetIndex,
            operand.getOffset(),
            0,
            static_cast<std::uint32_t>(operand.getIndex()),
            {},
            operand.getTargetIndexName() != nullptr ? operand.getTargetIndexName() : ""};
  case MachineOperand::MO_JumpTableIndex:
    return {OperandKind::JumpTable, operand.getIndex()};
  case MachineOperand::MO_DbgInstrRef:
    return {OperandKind::InstructionReference, operand.getInstrRefInstrIndex(), 0,
            operand.getInstrRefOpIndex()};
  case MachineOperand::MO_RegisterMask: {
    const auto &registers = *operand.getParent()->getMF()->getSubtarget().getRegisterInfo();
    const std::size_t words = MachineOperand::getRegMaskSize(registers.getNumRegs());
    return {OperandKind::RegisterMask,
            static_cast<std::int64_t>(tables.mask({operand.getRegMask(), words}))};
  }
  case MachineOperand::MO_GlobalAddress:
    return {.kind = OperandKind::Symbol,
            .value = operand.getOffset(),
            .text = trace::Name(operand.getGlobal()->getName())};
  case MachineOperand::MO_ExternalSymbol:
    return {OperandKind::Symbol, operand.getOffset(), 0, 0, {}, operand.getSymbolName()};
  case MachineOperand::MO_CImmediate:
  case MachineOperand::MO_FPImmediate: {
    const llvm::Constant *constant = operand.isCImm()
                                         ? static_cast<const llvm::Constant *>(operand.getCImm())
                                         : operand.getFPImm();
    return {.kind = OperandKind::Constant, .text = spellingOf(*constant, slots)};
  }
  case MachineOperand::MO_ConstantPoolIndex:
    return {OperandKind::Other, operand.getOffset(), 0,
            static_cast<std::uint32_t>(operand.getIndex())};
  case MachineOperand::MO_BlockAddress:
    return {OperandKind::Other, tables.pointer(operand.getBlockAddress())};
  case MachineOperand::MO_MCSymbol:
    return {OperandKind::Other, tables.pointer(operand.getMCSymbol())};
  case MachineOperand::MO_Predicate:
    return {OperandKind::Other, operand.getPredicate()};
  case MachineOperand::MO_IntrinsicID:
    return {OperandKind::Other, operand.getIntrinsicID()};
  default:
    return {};
  }
}

std::uint16_t instructionFlags(const llvm::MachineInstr &instruction) {
  constexpr auto Alone = llvm::MachineInstr::IgnoreBundle;
  return flagsOf<Instruction::Flag>(
      {{Instruction::Terminator, instruction.isTerminator(Alone)},
       {Instruction::Branch, instruction.isBranch(Alone)},
       {Instruction::Call, instruction.isCall(Alone)},
       {Instruction::Return, instruction.isReturn(Alone)},
       {Instruction::Barrier, instruction.isBarrier(Alone)},
       {Instruction::Phi, instruction.isPHI()},
       {Instruction::Debug, instruction.isDebugInstr()},
       {Instruction::Meta, instruction.isMetaInstruction(Alone)},
       {Instruction::FrameSetup, instruction.getFlag(llvm::MachineInstr::FrameSetup)},
       {Instruction::FrameDestroy, instruction.getFlag(llvm::MachineInstr::FrameDestroy)},
       {Instruction::InsideBundle, instruction.isInsideBundle()},
       {Instruction::Copy, instruction.isCopy()},
       {Instruction::MayLoad, instruction.getDesc().mayLoad()},
       {Instruction::MayStore, instruction.getDesc().mayStore()}});
}

llvm::SmallVector<const llvm::MachineBasicBlock *>
oneSidedNeighbours(const llvm::MachineBasicBlock &block) {
  llvm::SmallVector<const llvm::MachineBasicBlock *> found;
  for (const llvm::MachineBasicBlock *successor : block.successors())
    if (!llvm::is_contained(successor->predecessors(), &block))
      found.push_back(successor);
  for (const llvm::MachineBasicBlock *predecessor : block.predecessors())
    if (!llvm::is_contained(predecessor->successors(), &block))
      found.push_back(predecessor);
  return found;
}

/// False for a debug value that is still being given its operands.
bool isWholeDebugValue(const llvm::MachineInstr &instruction) {
  const unsigned needed = instruction.isNonListDebugValue() ? 4 : 2;
  return instruction.isDebugValueLike() && instruction.getNumOperands() >= needed &&
         instruction.getDebugVariableOp().isMetadata() &&
         instruction.getDebugExpressionOp().isMetadata();
}

} // namespace

std::uint64_t fingerprint(const llvm::MachineInstr &instruction,
                          const llvm::MachineFunction &function) {
  Fingerprint print;
  print.add(&instruction.getDesc(), instruction.getFlags(), instruction.peekDebugInstrNum(),
            instruction.getDebugLoc().get());
  for (const MachineOperand &operand : instruction.operands())
    addOperand(print, operand, function);
  if (!instruction.Info)
    return print.value();
  for (const llvm::MachineMemOperand *memory : instruction.memoperands()) {
    print.add(memory->getPointerInfo().V.getOpaqueValue(), memory->getOffset(), memory->getFlags(),
              memory->getMemoryType().getUniqueRAWLLTData(), memory->getBaseAlign().value(),
              memory->getAAInfo().TBAA, memory->getAAInfo().Scope, memory->getAAInfo().NoAlias,
              memory->getRanges(), memory->getSuccessOrdering(), memory->getFailureOrdering(),
              memory->getSyncScopeID(), memory->getAddrSpace());
    if (const auto *slot =
            llvm::dyn_cast_if_present<llvm::FixedStackPseudoSourceValue>(memory->getPseudoValue());
        slot != nullptr && slot->getFrameIndex() < 0)
      print.add(function.getFrameInfo().getObjectIndexBegin());
  }
  return print
      .add(instruction.getPreInstrSymbol(), instruction.getPostInstrSymbol(),
           instruction.getHeapAllocMarker(), instruction.getPCSections(), instruction.getCFIType(),
           instruction.getMMRAMetadata())
      .value();
}

std::uint64_t fingerprint(const llvm::MachineBasicBlock &block) {
  Fingerprint print;
  print.add(block.getBasicBlock(), block.getAlignment().value(), block.isEHPad(),
            block.isMachineBlockAddressTaken(), block.isIRBlockAddressTaken(),
            block.isInlineAsmBrIndirectTarget(), block.isEHFuncletEntry(), block.getCallFrameSize(),
            block.getSectionID().Type, block.getSectionID().Number);
  for (const llvm::MachineBasicBlock *successor : block.successors())
    print.add(successor);
  print.add(oneSidedNeighbours(block).size());
  for (const llvm::BranchProbability probability : block.Probs)
    print.add(probability.getNumerator());
  for (const auto &liveIn : block.liveins_dbg())
    print.add(llvm::MCRegister(liveIn.PhysReg).id(), liveIn.LaneMask.getAsInteger());
  return print.value();
}

Instruction describe(const llvm::MachineInstr &instruction, MachineShadow &shadow,
                     FunctionTables &tables, llvm::ModuleSlotTracker &slots) {
  const llvm::TargetInstrInfo *opcodes = instruction.getMF()->getSubtarget().getInstrInfo();
  TextStream out;
  instruction.print(out, slots, /*IsStandalone=*/true, /*SkipOpers=*/false, /*SkipDebugLoc=*/true,
                    /*AddNewLine=*/false, opcodes);
  Instruction result{.text = tidy(out.text()),
                     .flags = instructionFlags(instruction),
                     .debugNumber = instruction.peekDebugInstrNum()};

  llvm::SmallVector<trace::BlockId> blocks;
  result.operands.reserve(instruction.getNumOperands());
  for (const MachineOperand &operand : instruction.operands()) {
    result.operands.push_back(describeOperand(operand, shadow, tables, slots));
    result.operands.back().targetFlags = operand.getTargetFlags();
    if (operand.isMBB())
      blocks.push_back(shadow.idOf(operand.getMBB()));
  }
  addBehaviour(result, instruction, tables);
  if (!blocks.empty())
    cutHoles(result, "%bb.", [&](int) -> std::optional<trace::Numbered> {
      if (result.holes.size() < blocks.size())
        return blocks[result.holes.size()];
      return std::nullopt;
    });

  if (isWholeDebugValue(instruction)) {
    result.debugValue =
        tables.debugValue(*instruction.getDebugVariable(), *instruction.getDebugExpression(),
                          instruction.getDebugLoc().get(), instruction.isIndirectDebugValue());
    for (const MachineOperand &operand : instruction.debug_operands())
      result.operands[operand.getOperandNo()].flags |= Operand::Debug;
  }
  return result;
}

void addKind(Instruction &version, const llvm::MachineInstr &instruction, FunctionTables &tables) {
  version.opcode = trace::Name(
      instruction.getMF()->getSubtarget().getInstrInfo()->getName(instruction.getOpcode()));
  version.location = tables.location(instruction.getDebugLoc().get());
  version.schedClass = instruction.getDesc().getSchedClass();
}

trace::Block describe(const llvm::MachineBasicBlock &block, MachineShadow &shadow,
                      llvm::ModuleSlotTracker &slots) {
  std::string name;
  llvm::raw_string_ostream out(name);
  block.printName(
      out, llvm::MachineBasicBlock::PrintNameIr | llvm::MachineBasicBlock::PrintNameAttributes,
      &slots);
  trace::Block header{.id = shadow.idOf(&block),
                      .level = trace::Level::Machine,
                      .label = name.substr(("bb." + std::to_string(block.getNumber())).size()),
                      .landingPad = block.isEHPad()};
  for (auto successor = block.succ_begin(); successor != block.succ_end(); ++successor)
    if (const trace::BlockId id = shadow.idOf(*successor))
      header.successors.push_back(
          {id, block.hasSuccessorProbabilities()
                   ? std::optional(block.getSuccProbability(successor).getNumerator())
                   : std::nullopt});
  for (const llvm::MachineBasicBlock *neighbour : oneSidedNeighbours(block))
    header.oneSided.push_back(shadow.idOf(neighbour));
  for (const auto &liveIn : block.liveins_dbg())
    header.liveIns.push_back(
        {trace::PhysicalRegister(llvm::MCRegister(liveIn.PhysReg).id()),
         liveIn.LaneMask.all() ? std::nullopt : std::optional(liveIn.LaneMask.getAsInteger())});
  return header;
}

} // namespace cglens::record
