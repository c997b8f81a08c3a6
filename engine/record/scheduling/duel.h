// Works out a comparison that no probe can see: the first criterion that differs decides it.
#pragma once

#include "engine/record/scheduling/describe_unit.h"
#include "engine/trace/step.h"

#include <llvm/CodeGen/ScheduleDAG.h>

namespace cglens::record {

class Duel {
public:
  Duel(llvm::SUnit &holder, llvm::SUnit &challenger) : units_{&holder, &challenger} {}

  /// Once the duel is decided, `measure` is not called. That matters: asking LLVM for a height or
  /// depth that it did not ask for itself would fill a cache of its own.
  template <class Measure>
  Duel &lower(trace::Reason reason, Measure measure, std::int64_t margin = 0) {
    return judge(reason, measure, margin, false);
  }
  template <class Measure>
  Duel &higher(trace::Reason reason, Measure measure, std::int64_t margin = 0) {
    return judge(reason, measure, margin, true);
  }

  bool isOpen() const { return !result_; }
  template <class Test> bool either(Test test) const {
    return test(*units_[0]) || test(*units_[1]);
  }
  llvm::SUnit &otherThan(const llvm::SUnit &unit) const {
    return *units_[&unit == units_[0] ? 1 : 0];
  }
  /// A tie leaves the holder in place.
  trace::Comparison result() const {
    return result_.value_or(trace::Comparison{numberOf(*units_[0]), numberOf(*units_[1]),
                                              trace::Reason::QueueOrder, 0, 1});
  }

private:
  template <class Measure>
  Duel &judge(trace::Reason reason, Measure measure, std::int64_t margin, bool higherWins) {
    if (result_)
      return *this;
    const std::array<std::int64_t, 2> values{
        static_cast<std::int64_t>(std::invoke(measure, *units_[0])),
        static_cast<std::int64_t>(std::invoke(measure, *units_[1]))};
    if (std::abs(values[0] - values[1]) > margin) {
      const std::size_t winner = (values[1] > values[0]) == higherWins ? 1 : 0;
      result_ = {numberOf(*units_[winner]), numberOf(*units_[1 - winner]), reason, values[winner],
                 values[1 - winner]};
    }
    return *this;
  }

  std::array<llvm::SUnit *, 2> units_;
  std::optional<trace::Comparison> result_;
};

/// Runs down `queue` as LLVM's queues do, each unit against the best so far, and adds the
/// comparisons to `pick`. Gives the pick its reason if `chosen` comes out best.
template <class Fight>
void deriveChoice(trace::event::SchedPick &pick, llvm::ArrayRef<llvm::SUnit *> queue,
                  const llvm::SUnit &chosen, Fight fight) {
  llvm::SUnit *best = queue.front();
  trace::Reason reason = trace::Reason::OnlyReady;
  for (llvm::SUnit *challenger : queue.drop_front()) {
    Duel duel(*best, *challenger);
    fight(duel);
    const trace::Comparison &comparison = pick.comparisons.emplace_back(duel.result());
    best = comparison.winner == challenger->NodeNum ? challenger : best;
    reason = comparison.reason;
  }
  pick.reason = best == &chosen ? reason : trace::Reason::Unknown;
}

/// That a unit was the only one ready is read from LLVM. Any other derived reason is not.
inline trace::Sighting sightingOfDerived(const trace::event::SchedPick &pick) {
  return pick.reason == trace::Reason::OnlyReady && pick.comparisons.empty()
             ? trace::Sighting::Seen
             : trace::Sighting::Derived;
}

} // namespace cglens::record
