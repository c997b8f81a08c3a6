// The chain of decisions behind an instruction, the most telling first.
//
// First comes what made it: the spill behind a reload, the split or the PHI behind a copy, the
// rewrite that chose an opcode. A pass that only respells it, as when a COPY becomes a move, comes
// after that. Then come its moves between blocks, its place in a pipelined loop and LLVM's remarks,
// and last the schedulers' picks, the latest first.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Cause {
  replay::StepIndex step = 0;
  /// What the step had to do with it, as a sentence. Empty where the step's own says that.
  std::string lead;
  /// What stands for the instruction at that step, which may be before it was made.
  std::variant<trace::InstructionId, trace::NodeId> subject;
  bool inferred = false; ///< That the step is a cause is derived, and was not seen.
};

/// Never empty. `id` must be one of the timeline's.
std::vector<Cause> causesOf(const replay::Timeline &timeline, trace::InstructionId id);

/// Where to go from the step `now`. From one of the causes that is the next. Within a scheduling
/// region it is that region's pick, and else the first that has happened by `now`.
const Cause &nextCause(const std::vector<Cause> &causes, const replay::Timeline &timeline,
                       replay::StepIndex now);

} // namespace cglens::analysis
