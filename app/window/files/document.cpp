#include "app/window/files/document.h"

#include "app/helpers/files.h"
#include "app/helpers/function_choice.h"
#include "engine/analysis/narration/failure_words.h"
#include "engine/analysis/narration/wording.h"
#include "engine/replay/anchors.h"

#include <QFile>

namespace cglens::app {
namespace {

using views::qt;

QString pathOf(const TraceSource &source) {
  return QFile::decodeName(source.trace()->openPath().c_str());
}

/// The one that was asked for, else that of the place, else the first. None until it is whole.
trace::FunctionId firstFunctionOf(TraceSource &source,
                                  const std::optional<trace::StepAnchor> &place) {
  const QStringList &wanted = source.options().functions;
  const trace::FunctionEntry *best = nullptr;
  int bestRank = 0;
  const bool ended = !source.isRecording() || source.trace()->outcome();
  for (const trace::FunctionEntry &function : source.trace()->functions()) {
    const bool asked =
        wanted.contains(qt(function.info.name)) || wanted.contains(qt(function.info.demangled));
    const int rank = asked ? 3 : place && place->function == function.info.name ? 2 : 1;
    if (function.info.recorded && (!ended || function.storedBytes > 0) && rank > bestRank)
      std::tie(best, bestRank) = std::pair(&function, rank);
  }
  if (best == nullptr)
    return {};
  if (source.traceWith(best->id))
    return best->id;
  source.hurry(best->id);
  return {};
}

} // namespace

Document::Document(views::Session &session) : session_(session) {
  connect(&session, &views::Session::loaded, this, [this](const QString &fault) {
    if (!fault.isEmpty())
      Q_EMIT failed("This function cannot be opened.", fault);
    Q_EMIT progressed();
  });
  connect(&session, &views::Session::moved, this, [this] {
    const replay::Cursor *cursor = session_.cursor();
    explored_ |=
        cursor != nullptr && cursor->index() != 0 && cursor->index() != cursor->timeline().last();
  });
}

void Document::open(const RecordOptions &options, const QString &start) {
  begin(options, start, false);
}

QString Document::tracePath() const { return source_ ? pathOf(*source_) : QString(); }

RecordOptions Document::optionsFor(const trace::Experiment &experiment) const {
  RecordOptions options = shown_;
  options.input = pathOf(*own());
  options.flagsFromFile |= showsSavedTrace();
  options.functions = {qt(experiment.function)};
  options.experiment = experiment;
  return options;
}

void Document::branch(const trace::Experiment &experiment, const QString &start) {
  begin(optionsFor(experiment), start, true);
}

void Document::leaveBranch() {
  if (!trunk_)
    return;
  coming_.push_back({.source = trunk_->source, .returnTo = trunk_->step});
  advance();
}

void Document::begin(const RecordOptions &options, const QString &start, bool branches) {
  constexpr std::size_t MostAtOnce = 3;
  Source source;
  try {
    source = std::make_shared<TraceSource>(options);
  } catch (const std::runtime_error &error) {
    return Q_EMIT refused(options, error.what());
  }
  // Queued, as advancing may destroy the source.
  connect(source.get(), &TraceSource::advanced, this, &Document::advance, Qt::QueuedConnection);
  connect(source.get(), &TraceSource::unreadable, this, [this](const QString &details) {
    Q_EMIT failed("The recording cannot be read.", details);
  });
  if (coming_.size() == MostAtOnce)
    coming_.erase(coming_.begin() + 1); // The first may be the only good one.
  coming_.push_back({std::move(source), start, branches});
  advance();
}

void Document::cancel() {
  for (const Request &request : coming_)
    request.source->cancel();
  if (source_)
    source_->cancel();
}

const trace::Reader *Document::growing() const {
  const TraceSource *latest = (coming_.empty() ? source_ : coming_.back().source).get();
  return latest != nullptr && !latest->isSaved() ? latest->trace().get() : nullptr;
}

void Document::advance() {
  followShown();
  dropFailedRequests();
  prepareLatest();
  Q_EMIT progressed();
}

void Document::dropFailedRequests() {
  const auto hasFailed = [](const Request &request) {
    const TraceSource &source = *request.source;
    return !source.isRecording() && (!source.trace() || source.result() == JobResult::BadInput);
  };
  for (auto at = coming_.begin();
       (at = std::ranges::find_if(coming_, hasFailed)) != coming_.end();) {
    const Source source = at->source;
    if (at->loading)
      loader_.cancel();
    coming_.erase(at);
    if (source->result() == JobResult::Cancelled)
      notice("Recording was cancelled.");
    else
      Q_EMIT refused(source->options(), source->messages());
  }
}

void Document::prepareLatest() {
  const auto good = std::find_if(coming_.rbegin(), coming_.rend(), [](const Request &request) {
    return request.source->trace() != nullptr;
  });
  if (good == coming_.rend() || good->loading)
    return;
  coming_.erase(coming_.begin(), good.base() - 1);
  loader_.cancel();
  Request &request = coming_.front();
  const Source source = request.source;
  if (const trace::FunctionId function = firstFunctionOf(*source, placeFor(request))) {
    request.loading = true;
    loader_.load(
        source->traceWith(function), function,
        [this, source](auto timeline, const QString &) { adopt(source, std::move(timeline)); });
  } else if (!source->isRecording() || session_.cursor() == nullptr) {
    adopt(source, nullptr);
  }
}

// It is read only when the new run is ready, so it is wherever the person has got to by then.
std::optional<trace::StepAnchor> Document::placeFor(const Request &request) const {
  if (request.returnTo || !request.start.isEmpty() ||
      (!request.branches && request.source->options().input != shown_.input))
    return request.returnTo;
  const replay::Cursor *cursor = session_.cursor();
  return cursor != nullptr ? replay::anchorOf(cursor->timeline(), cursor->index()) : returnTo_;
}

void Document::adopt(const Source &source, std::shared_ptr<const replay::Timeline> timeline) {
  const Request request = std::move(coming_.front());
  coming_.erase(coming_.begin());
  returnTo_ = placeFor(request);
  start_ = request.start;
  if (!request.branches) {
    trunk_.reset();
    shown_ = source->options();
    shown_.flagsFromFile |= shown_.flags.isEmpty() || !shown_.project.isEmpty();
    shown_.project.clear();
    shown_.flags.clear();
    for (const std::string &flag : source->trace()->run().flags)
      shown_.flags << qt(flag);
  } else if (const replay::Cursor *cursor = session_.cursor(); !trunk_ && cursor != nullptr) {
    trunk_ = {source_, replay::anchorOf(cursor->timeline(), cursor->index())};
  }
  source_ = source;
  awaited_.reset();
  reported_ = request.returnTo.has_value();
  explored_ = false;
  session_.setTrace(source->trace());
  Q_EMIT opened();
  if (timeline)
    session_.openFunction(std::move(timeline), [this] { goToStart(); });
  followShown();
  Q_EMIT progressed();
}

void Document::followShown() {
  if (!source_)
    return;
  session_.extend(source_->trace());
  if (awaited_ && source_->traceWith(awaited_->function)) {
    const Awaited awaited = *std::exchange(awaited_, std::nullopt);
    session_.openFunction(awaited.function, awaited.then, source_->traceWith(awaited.function));
  } else if (!awaited_ && session_.cursor() == nullptr && !session_.isLoading()) {
    if (const trace::FunctionId function = firstFunctionOf(*source_, returnTo_))
      session_.openFunction(function, [this] { goToStart(); }, source_->traceWith(function));
  }
  if (!source_->isRecording() && !std::exchange(reported_, true))
    reportOutcome();
}

void Document::reportOutcome() {
  const trace::Reader &trace = *session_.trace();
  const QString details = source_->messages();
  if (source_->result() == JobResult::Cancelled)
    return notice("Recording was cancelled. The steps so far can be explored.");
  if (source_->result() == JobResult::BadInput)
    return Q_EMIT refused(source_->options(), details);
  if (const std::string loss = trace.loss(); !loss.empty())
    return Q_EMIT failed(qt(loss), details);
  if (const trace::Outcome &outcome = *trace.outcome(); outcome.ending == trace::Ending::Crashed) {
    if (!explored_)
      goToFailure();
    return Q_EMIT failed(outcome.carriedOn
                             ? "LLVM reported an error, and emitted nothing."
                             : QString(outcome.ownFault ? "cglens's recorder crashed; LLVM did not."
                                                        : "LLVM stopped.") +
                                   " The steps up to there are kept.",
                         qt(outcome.message));
  }
  try {
    for (const QString &name : source_->options().functions)
      findFunction(trace, name);
  } catch (const UserError &error) {
    return Q_EMIT refused(source_->options(), error.what());
  }
  using Topic = trace::Notice::Topic;
  const auto has = [&](Topic topic) {
    return std::ranges::count(trace.run().notices, topic, &trace::Notice::topic) > 0;
  };
  if (trace.functions().empty())
    notice("This module defines no functions.");
  else if (!details.isEmpty()) // They hold the run's notices, and whatever LLVM printed.
    Q_EMIT noticed({has(Topic::Cpu)     ? Topic::Cpu
                    : has(Topic::Flags) ? Topic::Flags
                                        : Topic::Other,
                    details.toStdString()});
}

void Document::goToStart() {
  const replay::Timeline &timeline = session_.cursor()->timeline();
  if (const auto step = returnTo_ ? replay::resolve(timeline, *returnTo_) : std::nullopt)
    session_.moveTo(*step);
  else if (!start_.isEmpty())
    goToNamedStep();
  explored_ = false;
}

void Document::goToNamedStep() try {
  session_.moveTo(replay::findStep(session_.cursor()->timeline(), start_.toStdString()));
} catch (const replay::BadStep &error) {
  notice(qt(error.what()) + ".");
}

void Document::openFunction(trace::FunctionId function, const std::function<void()> &then) {
  explored_ = true;
  awaited_.reset();
  if (const auto trace = source_->traceWith(function))
    return session_.openFunction(function, then, trace);
  awaited_ = {function, then};
  source_->hurry(function);
  Q_EMIT progressed();
}

void Document::goToFailure() {
  const auto &outcome = session_.trace()->outcome();
  if (outcome && outcome->function &&
      session_.trace()->functions()[outcome->function.index()].storedBytes > 0)
    openFunction(outcome->function, [this] {
      session_.goTo(analysis::firstFailure(session_.cursor()->timeline()).value_or(SIZE_MAX));
    });
  else
    session_.goTo(SIZE_MAX);
}

} // namespace cglens::app
