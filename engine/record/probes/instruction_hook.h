// Lets a target's probes see each machine instruction that one of its passes makes.
#pragma once

#include "engine/record/function_recording.h"

namespace cglens::record {

/// Defining one is all that it takes.
class InstructionHook {
public:
  /// The instruction has just been made, and is in no block yet.
  using See = void (*)(FunctionRecording &, const llvm::MachineInstr &);

  InstructionHook(std::string_view pass, See see) noexcept
      : pass_(pass), see_(see), next_(std::exchange(first, this)) {}

  static void showAll(FunctionRecording &recording, const llvm::MachineInstr &instruction) {
    for (const InstructionHook *hook = first; hook != nullptr; hook = hook->next_)
      if (recording.pass().name == hook->pass_)
        hook->see_(recording, instruction);
  }

private:
  static inline constinit const InstructionHook *first = nullptr;
  std::string_view pass_;
  See see_;
  const InstructionHook *next_;
};

} // namespace cglens::record
