// Which column each live range has had, so that it keeps it from step to step.
#pragma once

#include "views/registers/liveness/range_lanes.h"

#include <mutex>

namespace cglens::views {

class LaneMemory {
public:
  /// Gives each track the column that it had, unless another range now needs it there, and
  /// else the first that is free beside its strokes. Any thread may call it.
  void place(std::vector<Track> &tracks);

private:
  struct Memory {
    std::size_t column = 0;
    std::size_t seen = 0; ///< At which call it was last placed.
  };

  std::mutex mutex_;
  std::map<Thing, Memory> known_;
  std::size_t calls_ = 0;
};

} // namespace cglens::views
