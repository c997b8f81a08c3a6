// The part that blocks and instructions play in a pipelined loop.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

/// For Timeline::derived. It knows the loops whose schedules were kept.
class PipelinedLoops {
public:
  struct Place {
    replay::StepIndex step = 0; ///< That of the schedule.
    trace::Issue issue;
  };

  explicit PipelinedLoops(const replay::Timeline &timeline);

  /// Of the instruction, or of the one that it is a clone of. Null if neither was pipelined.
  const Place *placeOf(trace::InstructionId id) const;
  /// "prologue", "kernel" or "epilogue". Empty for any other block.
  std::string_view partOf(trace::BlockId block) const;

private:
  std::map<trace::InstructionId, Place> places_;
  std::map<trace::BlockId, std::string_view> parts_;
};

} // namespace cglens::analysis
