#include "views/registers/liveness/lane_memory.h"

namespace cglens::views {
namespace {

class Column {
public:
  /// False, and nothing is taken, if some row of the track is not free.
  bool take(const Track &track) {
    if (std::ranges::any_of(track.strokes, [&](const Stroke &stroke) {
          const auto next = taken_.lower_bound(stroke.firstRow);
          return next != taken_.end() && next->second <= stroke.lastRow;
        }))
      return false;
    for (const auto &[first, last] : rowsOf(track))
      taken_.emplace(last, first);
    return true;
  }

private:
  std::map<std::size_t, std::size_t> taken_; ///< From last row to first row.
};

} // namespace

void LaneMemory::place(std::vector<Track> &tracks) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::pair<Memory, Track *>> returning;
  std::vector<Track *> homeless;
  for (Track &track : tracks)
    if (const auto memory = known_.find(track.thing); memory != known_.end())
      returning.emplace_back(memory->second, &track);
    else
      homeless.push_back(&track);
  // Those that were on show the last time come first.
  std::ranges::sort(returning, [](const auto &one, const auto &other) {
    return std::tie(other.first.seen, one.second) < std::tie(one.first.seen, other.second);
  });

  std::vector<Column> columns;
  for (const auto &[memory, track] : returning) {
    columns.resize(std::max(columns.size(), memory.column + 1));
    track->column = memory.column;
    if (!columns[memory.column].take(*track))
      homeless.push_back(track);
  }
  for (Track *track : homeless)
    for (track->column = 0;; ++track->column) {
      columns.resize(std::max(columns.size(), track->column + 1));
      if (columns[track->column].take(*track))
        break;
    }
  ++calls_;
  for (const Track &track : tracks)
    known_[track.thing] = {track.column, calls_};
}

} // namespace cglens::views
