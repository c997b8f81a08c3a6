#include "views/step_search.h"

#include "targets/explain.h"
#include "views/sentence_index.h"
#include "views/thing.h"

#include <QDeadlineTimer>
#include <QStringMatcher>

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

/// Spares most steps the cursor's move, and their wording.
bool mayHold(replay::Cursor &cursor, replay::StepIndex index, const SentenceIndex &sentences,
             const QStringMatcher &wanted) {
  const auto holds = [&](std::string_view passage) { return wanted.indexIn(qt(passage)) >= 0; };
  const trace::Step &step = cursor.timeline()[index];
  if (holds(sentences.wordsOf(index, cursor)) || holds(step.kind()))
    return true;
  return step.code &&
         std::ranges::any_of(step.code->instructions, [&](const trace::Instruction &version) {
           if (version.holes.empty())
             return holds(version.text);
           if (cursor.index() != index)
             cursor.moveTo(index);
           return holds(cursor.names().text(version));
         });
}

} // namespace

// From the middle, so that a search, which begins at the start, has half as much to do.
void StepSearch::prepare(const std::shared_ptr<const replay::Timeline> &timeline) {
  wording_.runTask([timeline](const Worker::Task &task) {
    replay::Cursor cursor(timeline);
    const SentenceIndex &sentences = timeline->derived<SentenceIndex>();
    const std::size_t size = timeline->size();
    for (std::size_t done = 0; done < size && !task.stop().stop_requested(); ++done)
      sentences.wordsOf((size / 2 + done) % size, cursor);
    return [] {};
  });
}

void StepSearch::start(const std::shared_ptr<const replay::Timeline> &timeline,
                       const QString &text) {
  running_ = true;
  prepare(timeline);
  searchOn(std::make_shared<replay::Cursor>(timeline), 0, text);
}

void StepSearch::stop() {
  running_ = false;
  worker_.cancel();
}

void StepSearch::leaveFunction() {
  stop();
  wording_.cancel();
}

// A slice at a time, so that results come as they are found and a search can be given up.
void StepSearch::searchOn(const std::shared_ptr<replay::Cursor> &cursor, replay::StepIndex from,
                          const QString &text) {
  worker_.run([this, cursor, from, text] {
    constexpr std::size_t MostAtOnce = 40;
    std::map<replay::StepIndex, QString> passages;
    const SentenceIndex &sentences = cursor->timeline().derived<SentenceIndex>();
    const QStringMatcher wanted(text, Qt::CaseInsensitive);
    replay::StepIndex next = from;
    for (const QDeadlineTimer slice(40);
         next < cursor->timeline().size() && !slice.hasExpired() && passages.size() < MostAtOnce;
         ++next)
      if (!cursor->timeline().isIdle(next) && mayHold(*cursor, next, sentences, wanted)) {
        cursor->moveTo(next);
        if (QString passage = passageOf(*cursor, text); !passage.isEmpty())
          passages[next] = std::move(passage);
      }
    return [this, cursor, next, text, passages] {
      for (const auto &[step, passage] : passages)
        if (running_)
          Q_EMIT found(step, passage);
      if (running_ && next < cursor->timeline().size()) {
        Q_EMIT progressed(static_cast<int>(100 * next / cursor->timeline().size()));
        return searchOn(cursor, next, text);
      }
      running_ = false;
      Q_EMIT finished();
    };
  });
}

} // namespace cglens::views
