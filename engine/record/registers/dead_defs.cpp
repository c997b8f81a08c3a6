#include "engine/record/registers/dead_defs.h"

#include "engine/record/recording.h"

#include <llvm/CodeGen/LiveRangeEdit.h>

namespace cglens::record {
namespace {

using trace::event::Fate;

struct ActiveCall {
  DeadDefs *follower = nullptr;
};

} // namespace

DeadDefs::DeadDefs(FunctionRecording &recording, const llvm::LiveRangeEdit &edit,
                   const llvm::SmallVectorImpl<llvm::MachineInstr *> &list)
    : recording_(recording), edit_(edit), list_(list), given_(list.begin(), list.end()),
      outer_(std::exchange(recording.state<ActiveCall>().follower, this)) {
  settle();
}

DeadDefs::~DeadDefs() { recording_.state<ActiveCall>().follower = outer_; }

DeadDefs *DeadDefs::active() {
  const auto *call = Recording::state<ActiveCall>();
  return call != nullptr ? call->follower : nullptr;
}

DeadDefs::Entry DeadDefs::entryOf(const llvm::MachineInstr &instruction) const {
  Entry entry{
      &instruction,
      {recording_.machine().idOf(&instruction), Fate::Erased, !given_.contains(&instruction)}};
  if (instruction.isBundled() || instruction.isInlineAsm()) {
    entry.step.fate = instruction.isBundled() ? Fate::Bundled : Fate::InlineAsm;
    entry.keptAtSight = true;
  }
  return entry;
}

void DeadDefs::settle() {
  recording_.look();
  for (; known_.size() > list_.size() ||
         (!known_.empty() && known_.back().instruction != list_[known_.size() - 1]);
       known_.pop_back())
    if (known_.back().keptAtSight)
      recording_.note({known_.back().step});
  while (known_.size() < list_.size())
    known_.push_back(entryOf(*list_[known_.size()]));
}

void DeadDefs::take(const llvm::MachineInstr &instruction, bool safe) {
  settle();
  recording_.label([this, safe, entry = entryOf(instruction)]() mutable {
    const bool there = recording_.machine().idOf(entry.instruction) == entry.step.instruction;
    if (!safe)
      entry.step.fate = Fate::UnsafeToMove;
    else if (there && edit_.DeadRemats != nullptr && edit_.DeadRemats->contains(entry.instruction))
      entry.step.fate = Fate::KeptForRemat;
    else if (there)
      entry.step.fate = Fate::Kill;
    return trace::Step{entry.step};
  });
  // It may be changed in place, which no list callback tells of.
  recording_.machine().touch(instruction.getParent());
  for (const llvm::MachineOperand &operand : instruction.all_defs())
    recording_.machine().disturb(operand.getReg());
}

} // namespace cglens::record
