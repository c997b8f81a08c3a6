#include "views/step_search.h"

#include "targets/explain.h"
#include "views/sentence_index.h"
#include "views/thing.h"

#include <QDeadlineTimer>

namespace cglens::views {

namespace {

/// Empty if the step does not hold the text.
QString passageOf(const replay::Cursor &cursor, const QString &wanted) {
  const auto holds = [&](std::string_view passage) {
    return qt(passage).contains(wanted, Qt::CaseInsensitive);
  };
  const analysis::Narration told = targets::explain(cursor);
  if (holds(told.summary) || holds(told.title) || qt(cursor.step().kind()) == wanted)
    return qt(told.summary);
  for (const auto &[name, value] : told.details)
    if (holds(value))
      return qt(name) + ": " + qt(value);
  if (const auto &code = cursor.step().code)
    for (const trace::Instruction &version : code->instructions)
      if (const std::string text = cursor.names().text(version); holds(text))
        return qt(text);
  return {};
}

void wordOn(Worker &worker, const std::shared_ptr<const replay::Timeline> &timeline) {
  worker.runTask([timeline](const Worker::Task &task) {
    replay::Cursor cursor(timeline);
    const SentenceIndex &sentences = timeline->derived<SentenceIndex>();
    while (!task.stop().stop_requested() && sentences.wordNext(cursor)) {
    }
    return [] {};
  });
}

} // namespace

struct StepSearch::Search {
  Search(QString wanted, const std::shared_ptr<const replay::Timeline> &timeline)
      : text(std::move(wanted)), wording(timeline), quoting(timeline) {}

  QString text;
  std::size_t page = 0; ///< The next.
  // Two, so that each only moves forwards.
  replay::Cursor wording;
  replay::Cursor quoting;
};

void StepSearch::prepare(const std::shared_ptr<const replay::Timeline> &timeline) {
  wordOn(wording_, timeline);
}

void StepSearch::start(const std::shared_ptr<const replay::Timeline> &timeline,
                       const QString &text) {
  running_ = true;
  wordOn(helper_, timeline);
  searchOn(std::make_shared<Search>(text, timeline));
}

void StepSearch::stop() {
  running_ = false;
  worker_.cancel();
  helper_.cancel();
}

void StepSearch::leaveFunction() {
  stop();
  wording_.cancel();
}

// A slice at a time, so that results come as they are found and a search can be given up.
void StepSearch::searchOn(const std::shared_ptr<Search> &search) {
  worker_.run([this, search] {
    std::map<replay::StepIndex, QString> passages;
    const SentenceIndex &sentences = search->wording.timeline().derived<SentenceIndex>();
    for (const QDeadlineTimer slice(40);
         search->page < sentences.pages() && !slice.hasExpired() && passages.empty();
         ++search->page)
      for (const replay::StepIndex step :
           sentences.stepsWith(search->text, search->page, search->wording)) {
        search->quoting.moveTo(step);
        if (QString passage = passageOf(search->quoting, search->text); !passage.isEmpty())
          passages[step] = std::move(passage);
      }
    return [this, search, passages, pages = sentences.pages()] {
      for (const auto &[step, passage] : passages)
        if (running_)
          Q_EMIT found(step, passage);
      if (running_ && search->page < pages) {
        Q_EMIT progressed(static_cast<int>(100 * search->page / pages));
        return searchOn(search);
      }
      running_ = false;
      Q_EMIT finished();
    };
  });
}

} // namespace cglens::views
