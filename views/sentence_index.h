// For Timeline::derived: the words of every step, kept so that a search need not work them out
// again.
//
// They are worded a page at a time and in order, by whichever threads ask, and kept compressed.
#pragma once

#include "engine/replay/cursor.h"

#include <QString>
#include <atomic>
#include <deque>

namespace cglens::views {

/// The step's title, summary and details, its kind, and the code that it writes.
class SentenceIndex {
public:
  explicit SentenceIndex(const replay::Timeline &timeline);

  std::size_t pages() const { return pages_.size(); }
  /// Words the next page that no thread has taken; false if there is none. It moves `cursor`, which
  /// must be on the same timeline.
  bool wordNext(replay::Cursor &cursor) const;
  /// Those of the page that may hold the text, in any case. It words pages until that one is done.
  std::vector<replay::StepIndex> stepsWith(const QString &text, std::size_t page,
                                           replay::Cursor &cursor) const;

private:
  struct Page {
    std::atomic<bool> worded = false;
    std::string frame;
    std::vector<std::uint32_t> ends; ///< Of each step's words.
  };

  mutable std::deque<Page> pages_;
  mutable std::atomic<std::size_t> taken_ = 0;
};

} // namespace cglens::views
