// For Timeline::derived: the words of every step, kept so that a search need not work them out
// again.
//
// They are worded a page at a time, by the first thread that asks for the page, and kept
// compressed.
#pragma once

#include "engine/replay/cursor.h"

#include <QString>
#include <deque>

namespace cglens::views {

/// The step's title, summary and details, its kind, and the code that it writes.
class SentenceIndex {
public:
  explicit SentenceIndex(const replay::Timeline &timeline);

  std::size_t pages() const { return pages_.size(); }
  /// Each may move `cursor`, which must be on the same timeline.
  void word(std::size_t page, replay::Cursor &cursor) const;
  /// Those of the page that may hold the text, in any case.
  std::vector<replay::StepIndex> stepsWith(const QString &text, std::size_t page,
                                           replay::Cursor &cursor) const;

private:
  struct Page {
    std::once_flag worded;
    std::string frame;
    std::vector<std::uint32_t> ends; ///< Of each step's words.
  };

  mutable std::deque<Page> pages_;
};

} // namespace cglens::views
