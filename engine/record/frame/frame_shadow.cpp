#include "engine/record/frame/frame_shadow.h"

#include "engine/record/llvm_version.h"
#include "engine/record/shadow/machine_shadow.h"

#include <llvm/CodeGen/TargetFrameLowering.h>
#include <llvm/MC/MCDwarf.h>

namespace cglens::record {
namespace {

using Kind = trace::FrameObject::Kind;

Kind kindOf(const llvm::MachineFrameInfo &frame, int number) {
  return frame.isDeadObjectIndex(number)            ? Kind::Gone
         : frame.isSpillSlotObjectIndex(number)     ? Kind::Spill
         : frame.isFixedObjectIndex(number)         ? Kind::Fixed
         : frame.isVariableSizedObjectIndex(number) ? Kind::VariableSized
         : frame.hasStackProtectorIndex() && frame.getStackProtectorIndex() == number
             ? Kind::Protector
             : Kind::Variable;
}

std::vector<trace::FrameDelta> unlessEmpty(trace::FrameDelta delta) {
  std::vector<trace::FrameDelta> list;
  if (delta != trace::FrameDelta())
    list.push_back(std::move(delta));
  return list;
}

} // namespace

trace::FrameObject FrameShadow::describe(int number) const {
  const llvm::MachineFunction &function = code_.function();
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  const llvm::TargetFrameLowering *lowering = function.getSubtarget().getFrameLowering();
  trace::FrameObject object{number, kindOf(frame, number)};
  if (object.kind == Kind::Gone)
    return object;
  object.size = frame.getObjectSize(number);
  object.alignment = frame.getObjectAlign(number).value();
  object.scalable = version::isScalable(frame, number);
  object.elsewhere = !object.scalable && frame.getStackID(number) != llvm::TargetStackID::Default;
  if (const llvm::AllocaInst *alloca = frame.getObjectAllocation(number))
    object.name = alloca->getName();
  // AArch64 asserts that it has measured the scalable part, which a .mir file need not say.
  const bool plain =
      byInput_ && function.getTarget().getTargetTriple().isAArch64() &&
      !frame.isVariableSizedObjectIndex(number) &&
      llvm::none_of(llvm::seq(frame.getObjectIndexBegin(), frame.getObjectIndexEnd()),
                    [&](int other) { return version::isScalable(frame, other); });
  if (lowering != nullptr && laidOut_ && !plain) {
    const llvm::StackOffset offset = version::offsetOf(*lowering, function, number);
    object.offset = offset.getFixed();
    object.scalableOffset = offset.getScalable();
  } else if (lowering != nullptr && (plain || object.kind == Kind::Fixed)) {
    object.offset = frame.getObjectOffset(number) - lowering->getOffsetOfLocalArea();
  }
  return object;
}

trace::FrameFacts FrameShadow::describeFacts() const {
  const llvm::MachineFunction &function = code_.function();
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  const llvm::TargetFrameLowering *lowering = function.getSubtarget().getFrameLowering();
  const llvm::TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  trace::FrameFacts facts;
  if (lowering == nullptr)
    return facts;
  facts.growsUp = lowering->getStackGrowthDirection() == llvm::TargetFrameLowering::StackGrowsUp;
  facts.alignment = std::max(lowering->getStackAlign(), frame.getMaxAlign()).value();
  facts.pushedByCall =
      facts.growsUp ? 0
                    : static_cast<std::uint32_t>(std::max(0, -lowering->getOffsetOfLocalArea()));
  // An unwinder is told how far the place that LLVM counts from lies above the stack pointer.
  for (const llvm::MCCFIInstruction &rule :
       function.getTarget().getMCAsmInfo()->getInitialFrameState())
    if (rule.getOperation() == llvm::MCCFIInstruction::OpDefCfa)
      facts.entry = std::int64_t{facts.pushedByCall} - rule.getOffset();
  if (facts.pushedByCall == 0)
    facts.returnAddress = trace::PhysicalRegister(llvm::MCRegister(registers.getRARegister()).id());
  for (const auto &[list, points] :
       {std::pair(&facts.savePoints, version::savePoints(frame)),
        std::pair(&facts.restorePoints, version::restorePoints(frame))}) {
    for (const llvm::MachineBasicBlock *block : points)
      if (const trace::BlockId id = code_.knownIdOf(block))
        list->push_back(id);
    std::ranges::sort(*list);
  }
  if (!laidOut_)
    return facts;
  facts.size = frame.getStackSize();
  // These hold as the frame was built. A target may not be able to answer at any other time.
  facts.realigned = facts_.size ? facts_.realigned : registers.hasStackRealignment(function);
  facts.outgoing = facts_.size ? facts_.outgoing
                   : frame.adjustsStack() && lowering->hasReservedCallFrame(function)
                       ? frame.getMaxCallFrameSize()
                       : 0;
  return facts;
}

std::vector<trace::FrameDelta> FrameShadow::read() {
  const llvm::MachineFunction &function = code_.function();
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  std::map<int, trace::FrameObject> now;
  end_ = frame.getObjectIndexEnd();
  for (int number = frame.getObjectIndexBegin(); number < end_; ++number)
    if (!frame.isDeadObjectIndex(number))
      now[number] = describe(number);
  for (const auto &entry : function.getInStackSlotVariableDbgInfo())
    if (const auto object = now.find(entry.getStackSlot());
        object != now.end() && entry.Var != nullptr)
      if (const trace::VariableId id = tables_.variable(
              *entry.Var, entry.Loc != nullptr ? entry.Loc->getInlinedAt() : nullptr);
          !llvm::is_contained(object->second.variables, id))
        object->second.variables.push_back(id);
  for (const llvm::CalleeSavedInfo &one : frame.getCalleeSavedInfo())
    if (const auto object = one.isSpilledToReg() ? now.end() : now.find(one.getFrameIdx());
        object != now.end() && object->second.kind != Kind::Variable)
      object->second.saved = trace::PhysicalRegister(llvm::MCRegister(one.getReg()).id());

  trace::FrameDelta delta;
  for (const auto &[number, former] : objects_)
    if (!now.contains(number))
      delta.objects.push_back({number});
  for (const auto &[number, object] : now)
    if (const auto former = objects_.find(number);
        former == objects_.end() || former->second != object)
      delta.objects.push_back(object);
  objects_ = std::move(now);
  if (trace::FrameFacts facts = describeFacts(); facts != facts_)
    delta.facts = facts_ = std::move(facts);
  return unlessEmpty(std::move(delta));
}

std::vector<trace::FrameDelta> FrameShadow::readNew() {
  trace::FrameDelta delta;
  for (; end_ < code_.function().getFrameInfo().getObjectIndexEnd(); ++end_)
    if (trace::FrameObject object = describe(end_); object.kind != Kind::Gone)
      delta.objects.push_back(objects_[end_] = std::move(object));
  return unlessEmpty(std::move(delta));
}

} // namespace cglens::record
