#include "engine/analysis/narration.h"

#include "engine/analysis/narrate_code.h"
#include "engine/analysis/narrate_dag.h"
#include "engine/analysis/narrate_schedule.h"

namespace cglens::analysis {

Narration narrate(const replay::Cursor &cursor) {
  return std::visit([&](const auto &event) { return narrate(cursor, event); }, cursor.step().event);
}

std::string ageOf(const replay::Cursor &cursor, replay::StepIndex step) {
  if (step == cursor.index())
    return {};
  return "as " + cursor.timeline().pass(step).spelling() + " left it at step " +
         std::to_string(step);
}

std::string_view caveat(const trace::Step &step) {
  switch (step.sighting) {
  case trace::Sighting::Seen:
    break;
  case trace::Sighting::Together:
    return "This edit was read together with its neighbours, so their order is derived.";
  case trace::Sighting::AtPassEnd:
    return "This edit was read when the pass ended, so its place within the pass is derived.";
  case trace::Sighting::Derived:
    return step.as<trace::event::SchedPick>() != nullptr
               ? "The pick is LLVM's. No probe reaches its comparisons, so they are worked out "
                 "from the state that it compared."
               : "LLVM does this within a call that no probe can enter, so it is told from the "
                 "result.";
  }
  return {};
}

} // namespace cglens::analysis
