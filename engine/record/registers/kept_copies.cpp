// LLVM asks the target just before it tries to join two ranges. So a copy that was never asked
// about has no common class, and one that was approved and is still there met interference.
#include "engine/record/registers/kept_copies.h"

#include "engine/record/probes/features.h"
#include "engine/record/probes/pass_hook.h"
#include "engine/record/registers/register_edit.h"

#include <llvm/CodeGen/LiveIntervals.h>

namespace cglens::record {
namespace {

using Step = trace::event::RegKeepCopy;

struct Advice {
  llvm::DenseSet<std::uint32_t> given;        ///< The copies that the pass began with.
  llvm::DenseMap<std::uint32_t, bool> byCopy; ///< The latest, by the copy's id.
};

bool isCopyBetween(const llvm::MachineInstr *copy, llvm::Register one, llvm::Register other) {
  return copy != nullptr && copy->isCopy() &&
         std::minmax({copy->getOperand(0).getReg().id(), copy->getOperand(1).getReg().id()}) ==
             std::minmax({one.id(), other.id()});
}

/// The first place where `written` gets a value of its own while `other` lives on.
llvm::SlotIndex firstClash(const llvm::LiveIntervals &intervals, const llvm::LiveInterval &written,
                           const llvm::LiveInterval &other) {
  llvm::SlotIndex first;
  for (const llvm::VNInfo *value : written.valnos) {
    if (value->isUnused() || value->isPHIDef() || !other.liveAt(value->def))
      continue;
    const llvm::MachineInstr *writer = intervals.getInstructionFromIndex(value->def);
    if (!isCopyBetween(writer, written.reg(), other.reg()) &&
        (writer == nullptr || !writer->isImplicitDef()) && (!first.isValid() || value->def < first))
      first = value->def;
  }
  return first;
}

void findClash(Step &step, const llvm::MachineInstr &copy, const llvm::LiveIntervals &intervals,
               MachineShadow &code) {
  const llvm::Register into = copy.getOperand(0).getReg();
  const llvm::Register from = copy.getOperand(1).getReg();
  if (!intervals.hasInterval(into) || !intervals.hasInterval(from))
    return;
  for (const auto &[written, other] : {std::pair(into, from), std::pair(from, into)})
    if (const llvm::SlotIndex at =
            firstClash(intervals, intervals.getInterval(written), intervals.getInterval(other));
        at.isValid()) {
      step.at = code.idOf(intervals.getInstructionFromIndex(at));
      return;
    }
}

bool haveCommonClass(const llvm::MachineInstr &copy) {
  const llvm::MachineRegisterInfo &registers = copy.getMF()->getRegInfo();
  return registers.getTargetRegisterInfo()->getCommonSubClass(
             registers.getRegClass(copy.getOperand(0).getReg()),
             registers.getRegClass(copy.getOperand(1).getReg())) != nullptr;
}

/// Those between two virtual registers.
std::vector<const llvm::MachineInstr *> copiesIn(const llvm::MachineFunction &function) {
  std::vector<const llvm::MachineInstr *> copies;
  for (const llvm::MachineBasicBlock &block : function)
    for (const llvm::MachineInstr &copy : block)
      if (copy.isCopy() && copy.getOperand(0).getReg().isVirtual() &&
          copy.getOperand(1).getReg().isVirtual())
        copies.push_back(&copy);
  return copies;
}

void noteKeptCopies(FunctionRecording &recording) {
  const llvm::LiveIntervals *intervals =
      LivenessAnalyses::of(Recording::active()->runningPass(), false).intervals;
  if (intervals == nullptr || !isOn(Feature::Coalescing))
    return;
  MachineShadow &code = recording.machine();
  const std::vector<const llvm::MachineInstr *> copies = copiesIn(code.function());
  if (copies.empty())
    return;
  code.touchAll(); // What the pass did last is no part of these steps.
  editingRanges();
  const auto &advice = recording.state<Advice>().byCopy;
  for (const llvm::MachineInstr *copy : copies) {
    Step step{code.idOf(copy), virtualOf(copy->getOperand(0).getReg()),
              virtualOf(copy->getOperand(1).getReg())};
    if (const auto asked = advice.find(step.copy.index()); asked != advice.end())
      step.cause = asked->second ? Step::Cause::Interference : Step::Cause::Target;
    else if (recording.state<Advice>().given.contains(step.copy.index()) &&
             (!copy->isFullCopy() || !haveCommonClass(*copy)))
      step.cause = step.into != step.from ? Step::Cause::Classes : Step::Cause::Unknown;
    if (step.cause == Step::Cause::Interference)
      findClash(step, *copy, *intervals, code);
    // LLVM also gives up, without a sign, on a range that has cost it too much time.
    if (step.cause == Step::Cause::Interference && !step.at)
      step.cause = Step::Cause::Unknown;
    recording.note({.event = step, .sighting = trace::Sighting::Derived});
  }
}

const PassHook BeforeCoalescer("register-coalescer", [](FunctionRecording &recording) {
  for (const llvm::MachineInstr *copy : copiesIn(recording.machine().function()))
    if (const trace::InstructionId id = recording.machine().idOf(copy))
      recording.state<Advice>().given.insert(id.index());
  recording.beforePassEnds([&recording] { noteKeptCopies(recording); });
});

} // namespace

void noteCoalescingAdvice(FunctionRecording &recording, const llvm::MachineInstr &copy,
                          bool approved) {
  if (const trace::InstructionId id = recording.machine().idOf(&copy))
    recording.state<Advice>().byCopy[id.index()] = approved;
}

} // namespace cglens::record
