// A place on a timeline, with all that a view needs to show it: the states on either side of the
// step, and what differs. For a step that closes a group, "before" is before the whole group.
#pragma once

#include "engine/replay/changes.h"
#include "engine/replay/names.h"

namespace cglens::replay {

class Cursor {
public:
  explicit Cursor(std::shared_ptr<const Timeline> timeline, StepIndex index = 0);
  Cursor &operator=(const Cursor &) = delete;
  ~Cursor() = default;

  void moveTo(StepIndex index);
  /// To the state that the step starts from, with nothing marked as changed.
  void moveBefore(StepIndex index);
  /// A copy that stays here, and that any number of threads may read. All who ask get the same one.
  std::shared_ptr<const Cursor> frozen() const;

  const Timeline &timeline() const { return *timeline_; }
  const std::shared_ptr<const Timeline> &sharedTimeline() const { return timeline_; }
  StepIndex index() const { return index_; }
  const trace::Step &step() const { return (*timeline_)[index_]; }
  const trace::PassInfo &pass() const { return timeline_->pass(index_); }

  const State &state() const { return state_; }
  const State &before() const;
  /// Empty for the input, which is where changes start from.
  const Changes &changes() const;
  const Names &names() const;
  const Names &namesBefore() const;

private:
  Cursor(const Cursor &other);

  std::shared_ptr<const Timeline> timeline_;
  StepIndex index_ = 0;
  State state_;
  bool still_ = false;
  std::weak_ptr<const Cursor> self_;   ///< If it is frozen.
  mutable std::recursive_mutex mutex_; ///< For all that is worked out when it is asked for.
  mutable std::shared_ptr<const Cursor> frozen_;
  /// One for each depth, so that a walk over all steps moves each of them only forwards.
  mutable std::array<State, trace::MaxDepth + 1> befores_;
  mutable bool knowsBefore_ = false;
  mutable std::optional<Changes> changes_;
  mutable std::optional<Names> names_;
  mutable std::optional<Names> namesBefore_;
};

} // namespace cglens::replay
