// The latest scheduling region, with its instructions and blocks as they were then.
//
// Its edges are of that code. Later passes rewrite and erase the instructions, and renumber the
// blocks.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::views {

class RegionCursor {
public:
  explicit RegionCursor(const replay::Cursor &now) : now_(now) {
    if (const replay::ScheduleState &schedule = now.state().schedule;
        schedule.region != nullptr && schedule.lastStep < now.index())
      then_.emplace(now.sharedTimeline(), schedule.lastStep);
  }

  const replay::Cursor &operator*() const { return then_ ? *then_ : now_; }
  const replay::Cursor *operator->() const { return &**this; }

private:
  const replay::Cursor &now_;
  std::optional<replay::Cursor> then_;
};

} // namespace cglens::views
