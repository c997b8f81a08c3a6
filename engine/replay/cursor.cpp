#include "engine/replay/cursor.h"

namespace cglens::replay {

Cursor::Cursor(std::shared_ptr<const Timeline> timeline, StepIndex index)
    : timeline_(std::move(timeline)) {
  moveTo(index);
}

Cursor::Cursor(const Cursor &other)
    : timeline_(other.timeline_), index_(other.index_), state_(other.state_), still_(other.still_) {
}

std::shared_ptr<const Cursor> Cursor::frozen() const {
  if (auto self = self_.lock())
    return self;
  if (!frozen_) {
    const std::shared_ptr<Cursor> copy(new Cursor(*this));
    copy->self_ = frozen_ = copy;
  }
  return frozen_;
}

void Cursor::moveTo(StepIndex index) {
  index_ = std::min(index, timeline_->last());
  timeline_->seek(state_, index_ + 1);
  still_ = knowsBefore_ = false;
  frozen_.reset();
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
  const std::scoped_lock lock(mutex_);
  State &before = befores_.at(step().depth);
  if (!std::exchange(knowsBefore_, true))
    timeline_->seek(before, timeline_->first(index_));
  return before;
}

const Changes &Cursor::changes() const {
  const std::scoped_lock lock(mutex_);
  if (!changes_)
    changes_ = index_ == 0 || still_ ? Changes() : changesBetween(*timeline_, before(), state_);
  return *changes_;
}

const Names &Cursor::names() const {
  const std::scoped_lock lock(mutex_);
  return names_ ? *names_ : names_.emplace(state_, timeline_->subtarget(state_));
}

const Names &Cursor::namesBefore() const {
  const std::scoped_lock lock(mutex_);
  return namesBefore_ ? *namesBefore_
                      : namesBefore_.emplace(before(), timeline_->subtarget(state_));
}

} // namespace cglens::replay
