// A place on a timeline, with all that a view needs to show it: the states on either side of the
// step, and what differs. For a step that closes a group, "before" is before the whole group.
#pragma once

#include "engine/replay/changes.h"
#include "engine/replay/names.h"

namespace cglens::replay {

class Cursor {
public:
  explicit Cursor(std::shared_ptr<const Timeline> timeline, StepIndex index = 0);
  Cursor(const Cursor &) = delete;
  Cursor &operator=(const Cursor &) = delete;
  ~Cursor() = default;

  void moveTo(StepIndex index);
  /// To the state that the step starts from, with nothing marked as changed.
  void moveBefore(StepIndex index);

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
  std::shared_ptr<const Timeline> timeline_;
  StepIndex index_ = 0;
  State state_;
  bool still_ = false;
  /// One for each depth, so that a walk over all steps moves each of them only forwards.
  mutable std::array<State, trace::MaxDepth + 1> befores_;
  mutable std::optional<Changes> changes_;
  mutable std::optional<Names> names_;
  mutable std::optional<Names> namesBefore_;
};

} // namespace cglens::replay
