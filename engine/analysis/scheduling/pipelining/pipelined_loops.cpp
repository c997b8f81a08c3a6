#include "engine/analysis/scheduling/pipelining/pipelined_loops.h"

namespace cglens::analysis {

PipelinedLoops::PipelinedLoops(const replay::Timeline &timeline) {
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (const auto *schedule = step.as<trace::event::PipelineSchedule>();
        schedule != nullptr && schedule->kept)
      for (const trace::Issue &issue : schedule->issues)
        places_[issue.instruction] = {index, issue};
    if (const auto *expand = step.as<trace::event::PipelineExpand>()) {
      parts_[expand->kernel] = "kernel";
      for (const trace::BlockId block : expand->prologue)
        parts_[block] = "prologue";
      for (const trace::BlockId block : expand->epilogue)
        parts_[block] = "epilogue";
    }
    if (step.code && !places_.empty())
      for (const trace::Instruction &version : step.code->instructions)
        if (const Place *original = placeOf(version.clonedFrom))
          places_.emplace(version.id, *original);
  }
}

const PipelinedLoops::Place *PipelinedLoops::placeOf(trace::InstructionId id) const {
  const auto found = places_.find(id);
  return found != places_.end() ? &found->second : nullptr;
}

std::string_view PipelinedLoops::partOf(trace::BlockId block) const {
  const auto found = parts_.find(block);
  return found != parts_.end() ? found->second : std::string_view();
}

} // namespace cglens::analysis
