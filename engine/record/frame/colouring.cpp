// Which stack objects the two colouring passes merge: an operand that named one now names another.
#include "engine/record/probes/pass_hook.h"

#include <set>

namespace cglens::record {
namespace {

/// Visits each mention of an object, with an address that stays the same across the pass.
template <class Visit> void forEachMention(const llvm::MachineFunction &function, Visit visit) {
  for (const llvm::MachineBasicBlock &block : function)
    for (const llvm::MachineInstr &instruction : block.instrs())
      for (const llvm::MachineOperand &operand : instruction.operands())
        if (operand.isFI())
          visit(&operand, operand.getIndex());
  for (const auto &entry : function.getInStackSlotVariableDbgInfo())
    visit(&entry, entry.getStackSlot());
}

void noteMerges(FunctionRecording &recording, const llvm::DenseMap<const void *, int> &former) {
  std::map<int, std::set<int>> sources;
  forEachMention(recording.machine().function(), [&](const void *mention, int number) {
    if (const auto found = former.find(mention); found != former.end())
      sources[number].insert(found->second);
  });
  trace::event::FrameMerge step;
  for (const auto &[into, from] : sources)
    if (from != std::set{into})
      step.slots.push_back({into, {from.begin(), from.end()}});
  if (step.slots.empty())
    return;
  recording.machine().touchAll();
  recording.note({.event = std::move(step), .frame = recording.frame().read()});
}

void watch(FunctionRecording &recording) {
  const llvm::MachineFunction &function = recording.machine().function();
  if (function.getFrameInfo().getObjectIndexEnd() < 2)
    return;
  llvm::DenseMap<const void *, int> former;
  forEachMention(function, [&](const void *mention, int number) { former[mention] = number; });
  recording.beforePassEnds(
      [&recording, former = std::move(former)] { noteMerges(recording, former); });
}

const PassHook BeforeVariables("stack-coloring", watch);
const PassHook BeforeSpillSlots("stack-slot-coloring", watch);

} // namespace
} // namespace cglens::record
