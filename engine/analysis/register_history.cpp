#include "engine/analysis/register_history.h"

#include "engine/analysis/liveness.h"
#include "engine/analysis/narration.h"

namespace cglens::analysis {

std::vector<replay::Happening> historyOf(const replay::Timeline &timeline, Value value) {
  std::vector<replay::Happening> history;
  replay::State before;
  // The cursor borrows the timeline, and does not outlive this call.
  replay::Cursor cursor({std::shared_ptr<void>(), &timeline});
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (!step.kind().starts_with("reg."))
      continue;
    timeline.seek(before, index);
    const auto *assign = step.as<trace::event::RegAssign>();
    if (std::ranges::count(registersOf(step, before), value) > 0 ||
        (assign != nullptr &&
         overlap(value, {Value::Kind::Physical, assign->physical}, timeline.subtarget(before)))) {
      cursor.moveTo(index);
      history.push_back({index, narrate(cursor).title});
    }
  }
  return history;
}

} // namespace cglens::analysis
