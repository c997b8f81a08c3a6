#include "engine/record/flow/behaviour.h"

#include "engine/record/shadow/flags.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace cglens::record {
namespace {

using llvm::MachineOperand;
using trace::Access;
using trace::Behaviour;

/// The spill slot that the instruction is known to use. The target's hooks are asked only then.
std::optional<int> spillSlotOf(const llvm::MachineInstr &instruction) {
  if (!instruction.hasOneMemOperand())
    return std::nullopt;
  const auto *slot = llvm::dyn_cast_if_present<llvm::FixedStackPseudoSourceValue>(
      instruction.memoperands().front()->getPseudoValue());
  const llvm::MachineFrameInfo &frame = instruction.getMF()->getFrameInfo();
  return slot != nullptr && slot->getFrameIndex() >= frame.getObjectIndexBegin() &&
                 slot->getFrameIndex() < frame.getObjectIndexEnd() &&
                 frame.isSpillSlotObjectIndex(slot->getFrameIndex())
             ? std::optional(slot->getFrameIndex())
             : std::nullopt;
}

trace::Transfer transferOf(const llvm::MachineInstr &instruction,
                           const llvm::TargetInstrInfo &target) {
  using Kind = trace::Transfer::Kind;
  if (instruction.isCopy()) // It has its flag.
    return {};
  const std::optional<int> slot = spillSlotOf(instruction);
  if (!slot) {
    const auto move = target.isCopyLikeInstr(instruction);
    return move && move->Source->isReg() && move->Destination->isReg()
               ? trace::Transfer{Kind::Move, move->Source->getOperandNo(),
                                 move->Destination->getOperandNo()}
               : trace::Transfer();
  }
  const bool stores = instruction.memoperands().front()->isStore();
  const bool abstract = llvm::any_of(instruction.operands(), std::mem_fn(&MachineOperand::isFI));
  int index = 0;
  const llvm::Register reg =
      stores ? (abstract ? target.isStoreToStackSlot(instruction, index)
                         : target.isStoreToStackSlotPostFE(instruction, index))
             : (abstract ? target.isLoadFromStackSlot(instruction, index)
                         : target.isLoadFromStackSlotPostFE(instruction, index));
  for (const MachineOperand &operand : instruction.operands())
    if (reg.isValid() && operand.isReg() && operand.getReg() == reg && operand.isDef() != stores)
      return {stores ? Kind::Spill : Kind::Reload, stores ? operand.getOperandNo() : 0,
              stores ? 0 : operand.getOperandNo(), abstract ? index : *slot};
  return {};
}

void addLanes(trace::Instruction &version, const llvm::MachineInstr &instruction,
              FunctionTables &tables) {
  const llvm::MachineRegisterInfo &registers = instruction.getMF()->getRegInfo();
  const auto lanesOf = [&](const MachineOperand &whole, unsigned part) {
    const llvm::TargetRegisterClass *members = whole.isReg() && whole.getReg().isVirtual()
                                                   ? registers.getRegClassOrNull(whole.getReg())
                                                   : nullptr;
    return members != nullptr ? tables.lanes(*members, part, *registers.getTargetRegisterInfo())
                              : std::nullopt;
  };
  for (unsigned index = 0; index < instruction.getNumOperands(); ++index)
    if (const MachineOperand &operand = instruction.getOperand(index); operand.isReg())
      version.operands[index].lanes = lanesOf(operand, operand.getSubReg());
    else if (operand.isImm() && instruction.isOperandSubregIdx(index))
      version.operands[index].lanes =
          lanesOf(instruction.getOperand(instruction.isExtractSubreg() ? 1 : 0),
                  static_cast<unsigned>(operand.getImm()));
}

std::uint32_t bytesOf(llvm::LocationSize size) {
  return size.hasValue() && !size.isScalable() && size.isPrecise()
             ? static_cast<std::uint32_t>(size.getValue().getFixedValue())
             : 0;
}

Access accessOf(const llvm::MachineMemOperand &memory, const llvm::MachineFunction &function,
                FunctionTables &tables) {
  const llvm::PseudoSourceValue *pseudo = memory.getPseudoValue();
  Access access{.flags = flagsOf<Access::Flag>(
                    {{Access::Load, memory.isLoad()},
                     {Access::Store, memory.isStore()},
                     {Access::Volatile, memory.isVolatile()},
                     {Access::Atomic, memory.isAtomic()},
                     {Access::Invariant,
                      memory.isInvariant() ||
                          (pseudo != nullptr && pseudo->isConstant(&function.getFrameInfo()))}}),
                .size = bytesOf(memory.getSize()),
                .offset = memory.getOffset()};
  if (const auto *slot = llvm::dyn_cast_if_present<llvm::FixedStackPseudoSourceValue>(pseudo)) {
    access.slot = slot->getFrameIndex();
  } else if (const llvm::Value *value = memory.getValue(); value != nullptr &&
                                                           value->getType()->isPointerTy() &&
                                                           !llvm::isa<llvm::UndefValue>(value)) {
    std::int64_t offset = 0;
    const llvm::Value *base =
        llvm::GetPointerBaseWithConstantOffset(value, offset, function.getDataLayout());
    access.pointer = tables.pointer(base);
    access.offset += offset;
    if (const llvm::Value *object = llvm::getUnderlyingObject(base);
        llvm::isIdentifiedObject(object))
      access.object = tables.pointer(object);
  }
  return access;
}

std::optional<trace::Address> addressOf(const llvm::MachineInstr &instruction,
                                        const llvm::TargetInstrInfo &target) {
  llvm::SmallVector<const MachineOperand *, 2> bases;
  std::int64_t offset = 0;
  bool scalable = false;
  llvm::LocationSize size = llvm::LocationSize::precise(0);
  if (!target.getMemOperandsWithOffsetWidth(
          instruction, bases, offset, scalable, size,
          instruction.getMF()->getSubtarget().getRegisterInfo()) ||
      bases.size() != 1 || scalable || bases.front()->getParent() != &instruction)
    return std::nullopt;
  return trace::Address{bases.front()->getOperandNo(), offset, bytesOf(size)};
}

std::uint32_t commutableOperands(const llvm::MachineInstr &instruction,
                                 const llvm::TargetInstrInfo &target) {
  constexpr unsigned Any = llvm::TargetInstrInfo::CommuteAnyOperandIndex;
  constexpr unsigned Bits = 32;
  std::uint32_t found = 0;
  const auto ask = [&](unsigned one) {
    if (unsigned other = Any;
        target.findCommutedOpIndices(instruction, one, other) && one < Bits && other < Bits)
      found |= 1U << one | 1U << other;
  };
  ask(Any);
  // A fused multiply and add has a third.
  for (const MachineOperand &operand : instruction.explicit_uses())
    if (const unsigned index = operand.getOperandNo(); found != 0 && operand.isReg() &&
                                                       operand.getReg().isValid() && index < Bits &&
                                                       (found >> index & 1U) == 0)
      ask(index);
  return found;
}

} // namespace

void addBehaviour(trace::Instruction &version, const llvm::MachineInstr &instruction,
                  FunctionTables &tables) {
  addLanes(version, instruction, tables);
  // One that is still being built lacks operands that the hooks would read.
  if (instruction.getNumExplicitOperands() > instruction.getNumOperands() ||
      llvm::any_of(instruction.explicit_operands(),
                   [](const MachineOperand &one) { return one.isReg() && one.isImplicit(); }) ||
      instruction.isMetaInstruction() || instruction.isBundle())
    return;
  const llvm::MachineFunction &function = *instruction.getMF();
  const llvm::TargetInstrInfo &target = *function.getSubtarget().getInstrInfo();
  const llvm::MCInstrDesc &description = instruction.getDesc();
  Behaviour &behaviour = version.behaviour;
  behaviour.flags = flagsOf<Behaviour::Flag>(
      {{Behaviour::SideEffects, description.hasUnmodeledSideEffects() || instruction.isInlineAsm()},
       {Behaviour::Predicated, target.isPredicated(instruction)},
       {Behaviour::DelaySlot, description.hasDelaySlot()}});
  if (!behaviour.is(Behaviour::Predicated))
    version.transfer = transferOf(instruction, target);
  if (instruction.isPreISelOpcode())
    return;
  if (description.isCommutable())
    behaviour.commutable = commutableOperands(instruction, target);
  for (const llvm::MachineMemOperand *memory : instruction.memoperands())
    behaviour.accesses.push_back(accessOf(*memory, function, tables));
  if (instruction.hasOneMemOperand() && (description.mayLoad() || description.mayStore()))
    behaviour.address = addressOf(instruction, target);
}

} // namespace cglens::record
