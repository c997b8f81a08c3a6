// What each machine pass has done to the values that a function's instructions read.
//
// It works from the trace alone, for any target, and runs no code. docs/wrong-code.md says what it
// can and cannot see.
#pragma once

#include "engine/analysis/checks/rules.h"
#include "engine/analysis/flow/change.h"

#include <unordered_map>

namespace cglens::analysis::flow {

struct Changes {
  /// `preserving` names more passes that have no business changing values, as in "my-pass" or
  /// "my-pass,1".
  Changes(const replay::Timeline &timeline, const Conventions &conventions,
          std::span<const std::string> preserving);

  /// The change that a debug value is wrong by at a step: its own, or that of one which it was made
  /// from. Null if there is none.
  const Change *spoilerOf(trace::InstructionId value, replay::StepIndex step) const;

  struct Spoilt {
    std::size_t change = 0;
    replay::StepIndex from = 0;
    replay::StepIndex until = SIZE_MAX; ///< A later pass gives it yet another value.
  };

  std::vector<Change> all; ///< Earliest first.
  std::unordered_map<trace::InstructionId, Spoilt> spoilt;
  /// One for each instruction in each pass that changes the code,
  std::size_t checked = 0;
  std::size_t checkedLocations = 0; ///< and for each debug value.
  /// Instructions that a pass has put for others, and that read the same values.
  std::size_t trusted = 0;
  /// It has machine code, and was recorded without what it takes to follow values.
  bool lacksAnswers = false;
};

} // namespace cglens::analysis::flow
