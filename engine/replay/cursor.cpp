#include "engine/replay/cursor.h"

namespace cglens::replay {

Cursor::Cursor(std::shared_ptr<const Timeline> timeline, StepIndex index)
    : timeline_(std::move(timeline)) {
  moveTo(index);
}

void Cursor::moveTo(StepIndex index) {
  index_ = std::min(index, timeline_->last());
  timeline_->seek(state_, index_ + 1);
  still_ = false;
  changes_.reset();
  names_.reset();
  namesBefore_.reset();
}

void Cursor::moveBefore(StepIndex index) {
  moveTo(std::max<StepIndex>(timeline_->first(index), 1) - 1);
  still_ = true;
}

const State &Cursor::before() const {
  if (still_)
    return state_;
  State &before = befores_.at(step().depth);
  timeline_->seek(before, timeline_->first(index_));
  return before;
}

const Changes &Cursor::changes() const {
  if (!changes_)
    changes_ = index_ == 0 || still_ ? Changes() : changesBetween(*timeline_, before(), state_);
  return *changes_;
}

const Names &Cursor::names() const {
  return names_ ? *names_ : names_.emplace(state_, timeline_->subtarget(state_));
}

const Names &Cursor::namesBefore() const {
  return namesBefore_ ? *namesBefore_
                      : namesBefore_.emplace(before(), timeline_->subtarget(state_));
}

} // namespace cglens::replay
