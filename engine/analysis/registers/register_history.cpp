#include "engine/analysis/registers/register_history.h"

#include "engine/analysis/narration/narration.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/trace/walk.h"

namespace cglens::analysis {

std::vector<replay::Happening> historyOf(const replay::Timeline &timeline, Value value) {
  std::vector<replay::Happening> history;
  replay::State before;
  // The cursor borrows the timeline, and does not outlive this call.
  replay::Cursor cursor({std::shared_ptr<void>(), &timeline});
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (!step.is(trace::Family::Reg))
      continue;
    timeline.seek(before, index);
    const auto overlaps = [&](trace::PhysicalRegister physical) {
      return overlap(value, {Value::Kind::Physical, physical}, timeline.subtarget(before));
    };
    if (std::ranges::count(registersOf(step, before), value) > 0 ||
        std::ranges::any_of(trace::partsOf<trace::PhysicalRegister>(step.event, trace::role::Site),
                            overlaps)) {
      cursor.moveTo(index);
      history.push_back({index, narrate(cursor).title});
    }
  }
  return history;
}

} // namespace cglens::analysis
