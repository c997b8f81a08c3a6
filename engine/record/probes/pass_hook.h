// Lets a subject look at a function's machine code just before one of LLVM's passes runs on it.
#pragma once

#include "engine/record/function_recording.h"

namespace cglens::record {

/// Defining one is all that it takes. To look again afterwards, call `beforePassEnds`.
class PassHook {
public:
  using See = void (*)(FunctionRecording &);

  PassHook(std::string_view pass, See see) noexcept
      : pass_(pass), see_(see), next_(std::exchange(first, this)) {}

  static void showAll(FunctionRecording &recording) {
    for (const PassHook *hook = first; hook != nullptr && recording.hasMachineCode();
         hook = hook->next_)
      if (recording.pass().name == hook->pass_)
        hook->see_(recording);
  }

private:
  static inline constinit const PassHook *first = nullptr;
  std::string_view pass_;
  See see_;
  const PassHook *next_;
};

} // namespace cglens::record
