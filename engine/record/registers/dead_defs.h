// Follows one call of LiveRangeEdit::eliminateDeadDefs, and writes a step for each dead def.
//
// LLVM handles each in a function that no probe can enter. It takes them off a list that the
// caller can see, and asks isSafeToMove of all but those that it keeps at sight. What became of
// one is read at the next probe.
#pragma once

#include "engine/record/function_recording.h"

namespace llvm {
class LiveRangeEdit;
} // namespace llvm

namespace cglens::record {

class DeadDefs {
public:
  DeadDefs(FunctionRecording &recording, const llvm::LiveRangeEdit &edit,
           const llvm::SmallVectorImpl<llvm::MachineInstr *> &list);
  DeadDefs(const DeadDefs &) = delete;
  DeadDefs &operator=(const DeadDefs &) = delete;
  ~DeadDefs();

  /// Null outside such a call.
  static DeadDefs *active();

  /// LLVM has asked whether the dead def that it has in hand is safe to move.
  void take(const llvm::MachineInstr &instruction, bool safe);
  /// Writes the steps of those that LLVM is done with, and takes note of new ones on its list.
  void settle();

private:
  struct Entry {
    const llvm::MachineInstr *instruction = nullptr;
    trace::event::RegDeadDef step;
    bool keptAtSight = false;
  };
  Entry entryOf(const llvm::MachineInstr &instruction) const;

  FunctionRecording &recording_;
  const llvm::LiveRangeEdit &edit_;
  const llvm::SmallVectorImpl<llvm::MachineInstr *> &list_;
  llvm::SmallPtrSet<const llvm::MachineInstr *, 8> given_;
  std::vector<Entry> known_;
  DeadDefs *outer_;
};

} // namespace cglens::record
