// For Timeline::derived: the words of every step, kept so that a search need not work them out
// again.
//
// They are worded a page at a time, by the first thread that asks for the page.
#pragma once

#include "engine/replay/cursor.h"

#include <deque>

namespace cglens::views {

class SentenceIndex {
public:
  explicit SentenceIndex(const replay::Timeline &timeline);

  /// The step's title, summary and details, a line for each. Empty for an idle step. It may move
  /// `cursor`, which must be on the same timeline.
  std::string_view wordsOf(replay::StepIndex step, replay::Cursor &cursor) const;

private:
  struct Page {
    std::once_flag worded;
    std::string text;
    std::vector<std::size_t> starts; ///< Of each step, and of what would come after the last.
  };

  mutable std::deque<Page> pages_;
};

} // namespace cglens::views
