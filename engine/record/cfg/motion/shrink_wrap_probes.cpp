// Where shrink-wrapping puts the prologue and the epilogue, and the blocks that need the frame. The
// points are LLVM's. No probe reaches its tests of instructions, so those are made again here.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/PseudoSourceValue.h>
#include <llvm/CodeGen/TargetLowering.h>

namespace cglens::record {
namespace {

using llvm::MachineInstr;
using trace::event::FrameNeed;
using Need = FrameNeed::Need;

struct Wrapping {
  bool expected = false;
};

bool mayBeInFrame(const llvm::MachineMemOperand *access) {
  if (const llvm::PseudoSourceValue *place = access->getPseudoValue())
    return !place->isJumpTable() && !place->isConstantPool();
  const llvm::Value *object =
      access->getValue() != nullptr ? llvm::getUnderlyingObject(access->getValue()) : nullptr;
  if (const auto *argument = llvm::dyn_cast_if_present<llvm::Argument>(object))
    return argument->hasPassPointeeByValueCopyAttr();
  return !llvm::isa_and_present<llvm::GlobalValue>(object);
}

class NeedFinder {
public:
  explicit NeedFinder(const llvm::MachineFunction &function)
      : target_(function.getSubtarget()), saved_(target_.getRegisterInfo()->getNumRegs()) {
    for (const llvm::MCPhysReg *reg = function.getRegInfo().getCalleeSavedRegs(); *reg != 0; ++reg)
      for (llvm::MCRegAliasIterator alias(*reg, target_.getRegisterInfo(), true); alias.isValid();
           ++alias)
        saved_.set(llvm::MCRegister(*alias).id());
  }

  /// With `escaped`, an address in the frame may by now be in any register.
  std::optional<Need> of(const MachineInstr &instruction, bool escaped) const {
    if (instruction.isDebugInstr())
      return std::nullopt;
    if (target_.getInstrInfo()->isFrameInstr(instruction))
      return Need::Call;
    for (const llvm::MachineOperand &operand : instruction.operands())
      if (const auto need = of(operand, instruction))
        return need;
    if (escaped && instruction.mayLoadOrStore() &&
        (instruction.isCall() || instruction.hasUnmodeledSideEffects() ||
         instruction.memoperands_empty() || llvm::any_of(instruction.memoperands(), mayBeInFrame)))
      return Need::Pointer;
    return std::nullopt;
  }

private:
  std::optional<Need> of(const llvm::MachineOperand &operand,
                         const MachineInstr &instruction) const {
    if (operand.isFI())
      return Need::Slot;
    if (!operand.isReg() || !operand.getReg().isPhysical() ||
        (!operand.isDef() && !operand.readsReg()))
      return std::nullopt;
    const llvm::Register reg = operand.getReg();
    if (reg == target_.getTargetLowering()->getStackPointerRegisterToSaveRestore() &&
        !instruction.isCall())
      return Need::StackPointer;
    if (saved_[reg.id()] || (!instruction.isReturn() &&
                             target_.getRegisterInfo()->isNonallocatableRegisterCalleeSave(reg)))
      return Need::SavedRegister;
    return std::nullopt;
  }

  const llvm::TargetSubtargetInfo &target_;
  llvm::BitVector saved_;
};

std::vector<FrameNeed> needsOf(MachineShadow &code) {
  const NeedFinder finder(code.function());
  std::vector<FrameNeed> needs;
  llvm::DenseSet<const llvm::MachineBasicBlock *> clean; // No path to its end has used the frame.
  for (const llvm::MachineBasicBlock *block : llvm::ReversePostOrderTraversal(&code.function())) {
    const bool escaped =
        !llvm::all_of(block->predecessors(), [&](const auto *one) { return clean.contains(one); });
    if (!escaped)
      clean.insert(block);
    for (const MachineInstr &instruction : *block)
      if (const auto need = finder.of(instruction, escaped)) {
        needs.push_back({code.idOf(block), code.idOf(&instruction), *need});
        clean.erase(block);
        break;
      }
    if (block->isEntryBlock() && !needs.empty())
      break;
  }
  return needs;
}

void noteResult(FunctionRecording &recording, std::vector<FrameNeed> needs) {
  const llvm::MachineFrameInfo &frame = recording.machine().function().getFrameInfo();
  trace::event::MotionWrap step{.needs = std::move(needs)};
  recording.look();
  for (const llvm::MachineBasicBlock *block : version::savePoints(frame))
    step.savePoints.push_back(recording.machine().idOf(block));
  for (const llvm::MachineBasicBlock *block : version::restorePoints(frame))
    step.restorePoints.push_back(recording.machine().idOf(block));
  if (!step.needs.empty() || !step.savePoints.empty())
    recording.note({.event = std::move(step), .sighting = trace::Sighting::Derived});
}

const PassHook BeforeWrapping("shrink-wrap", [](FunctionRecording &recording) {
  recording.state<Wrapping>().expected = true;
});

} // namespace

// The pass asks for this first, and only if the target and the flags let it run.
CGLENS_PROBE(entryFrequency, "_ZNK4llvm25MachineBlockFrequencyInfo12getEntryFreqEv", std::uint64_t,
             const void *analysis) {
  if (FunctionRecording *recording = Recording::editing();
      recording != nullptr && std::exchange(recording->state<Wrapping>().expected, false))
    recording->beforePassEnds(
        [recording, needs = needsOf(recording->machine())] { noteResult(*recording, needs); });
  return entryFrequency(analysis);
}

} // namespace cglens::record
