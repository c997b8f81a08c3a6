// Moving about a timeline: as a debugger does, and by the names that the command line takes.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::replay {

enum class Direction : std::uint8_t { Backward, Forward };
enum class Stride : std::uint8_t {
  Into, ///< To the very next step.
  Over, ///< Past any steps that lie deeper.
  Out   ///< To just outside the group that the step is in.
};

/// Stays at `from` when there is nowhere to go.
StepIndex stepFrom(const Timeline &timeline, StepIndex from, Direction direction, Stride stride,
                   bool skipIdle);

class BadStep : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Takes an index, "end", "before:PASS", "after:PASS", "KIND" or "PASS/KIND". PASS and KIND may end
/// in ",N" for a later one, counting from 0.
StepIndex findStep(const Timeline &timeline, std::string_view name);
/// A name for the step that does not depend on how many steps other passes take.
std::string nameOfStep(const Timeline &timeline, StepIndex index);

} // namespace cglens::replay
