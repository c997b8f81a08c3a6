#include "views/sentence_index.h"

#include "targets/explain.h"

namespace cglens::views {
namespace {

constexpr std::size_t StepsInPage = 256;

} // namespace

SentenceIndex::SentenceIndex(const replay::Timeline &timeline)
    : pages_(timeline.last() / StepsInPage + 1) {}

std::string_view SentenceIndex::wordsOf(replay::StepIndex step, replay::Cursor &cursor) const {
  Page &page = pages_[step / StepsInPage];
  const std::size_t place = step % StepsInPage;
  std::call_once(page.worded, [&] {
    const replay::StepIndex end = std::min(step - place + StepsInPage, cursor.timeline().size());
    for (replay::StepIndex next = step - place; next < end; ++next) {
      page.starts.push_back(page.text.size());
      if (cursor.timeline().isIdle(next))
        continue;
      cursor.moveTo(next);
      const analysis::Narration told = targets::explain(cursor);
      page.text += told.title + '\n' + told.summary;
      for (const auto &[name, value] : told.details)
        page.text += '\n' + value;
    }
    page.starts.push_back(page.text.size());
    page.text.shrink_to_fit();
  });
  return std::string_view(page.text).substr(page.starts[place],
                                            page.starts[place + 1] - page.starts[place]);
}

} // namespace cglens::views
