#include "app/window/document.h"

#include "app/helpers/files.h"
#include "app/helpers/function_choice.h"
#include "engine/analysis/wording.h"
#include "engine/replay/anchors.h"

#include <QFileInfo>

namespace cglens::app {

using views::qt;

Document::Document(views::Session &session) : session_(session) {
  // By name and time, as editors and linkers replace a file rather than write to it.
  watch_.setInterval(500);
  connect(&watch_, &QTimer::timeout, this, [this] {
    for (auto &[path, time] : sources_)
      if (const QDateTime now = QFileInfo(path).lastModified();
          now.isValid() && std::exchange(time, now) != now)
        Q_EMIT outdated(path);
  });
  connect(&session, &views::Session::loaded, this, [this](const QString &fault) {
    if (!fault.isEmpty())
      Q_EMIT failed("This function cannot be opened.", fault);
    Q_EMIT progressed();
  });
  poll_.setInterval(50);
  connect(&poll_, &QTimer::timeout, this, &Document::poll);
  connect(&session, &views::Session::moved, this,
          [this] { explored_ |= session_.cursor() != nullptr && session_.cursor()->index() != 0; });
}

void Document::open(const RecordOptions &options, const QString &start) {
  branching_ = false;
  begin(options, start, options.input == shown_.input);
}

RecordOptions Document::optionsFor(const trace::Experiment &experiment) const {
  RecordOptions options = shown_;
  options.input = trunk_ ? trunk_->path : tracePath();
  options.flagsFromFile |= showsSavedTrace();
  options.functions = {qt(experiment.function)};
  options.experiment = experiment;
  return options;
}

void Document::branch(const trace::Experiment &experiment, const QString &start) {
  branching_ = true;
  begin(optionsFor(experiment), start, true);
}

void Document::leaveBranch() try {
  if (!trunk_)
    return;
  abandonJob();
  auto trace = std::make_shared<trace::Reader>(nativePath(trunk_->path));
  job_ = trunk_->job;
  returnTo_ = trunk_->step;
  requested_ = asked_;
  start_.clear();
  branching_ = false;
  adopt(std::move(trace));
  Q_EMIT progressed();
} catch (const trace::TraceError &error) {
  Q_EMIT failed("LLVM's own run cannot be read.", error.what());
}

void Document::abandonJob() {
  poll_.stop();
  if (job_) {
    job_->disconnect(this);
    job_->cancel();
  }
  job_.reset();
}

void Document::begin(const RecordOptions &options, const QString &start, bool keepsPlace) {
  abandonJob();
  requested_ = options;
  start_ = start;
  returnTo_.reset();
  if (const replay::Cursor *cursor = session_.cursor();
      cursor != nullptr && keepsPlace && start.isEmpty())
    returnTo_ = replay::anchorOf(cursor->timeline(), cursor->index());
  try {
    if (!options.experiment && namesTrace(options.input)) {
      adopt(std::make_shared<trace::Reader>(nativePath(rereadable(options.input))));
      reportOutcome({});
    } else {
      job_ = std::make_shared<RecorderJob>(options, RecorderJob::Messages::Keep);
      connect(job_.get(), &RecorderJob::finished, this, &Document::finish);
      poll_.start();
    }
  } catch (const std::runtime_error &error) {
    Q_EMIT refused(error.what());
  }
  Q_EMIT progressed();
}

void Document::cancel() {
  if (isRecording())
    job_->cancel();
}

void Document::adopt(std::shared_ptr<trace::Reader> trace) {
  if (!branching_) {
    trunk_.reset();
    shown_ = asked_ = requested_;
    shown_.flags.clear();
    for (const std::string &flag : trace->run().flags)
      shown_.flags << qt(flag);
  } else if (const replay::Cursor *cursor = session_.cursor(); !trunk_ && cursor != nullptr) {
    trunk_ = {shownJob_, tracePath(), replay::anchorOf(cursor->timeline(), cursor->index())};
  }
  shownJob_ = job_;
  watchSources();
  explored_ = false;
  session_.setTrace(std::move(trace));
  Q_EMIT opened();
  openFirstFunction();
}

void Document::watchSources() {
  sources_.clear();
  if (showsSavedTrace() || isStream(shown_.input))
    return watch_.stop();
  QStringList paths{shown_.input, recorderPath(shown_.recorder)};
  for (qsizetype at = 0; at < shown_.flags.size(); ++at)
    if (const QString name = shown_.flags[at].section('=', 0, 0);
        name == "-load" || name == "--load" || name == "-fplugin")
      paths << (shown_.flags[at].contains('=') ? shown_.flags[at].section('=', 1)
                                               : shown_.flags.value(at + 1));
  for (const QString &path : paths)
    sources_[path] = QFileInfo(path).lastModified();
  watch_.start();
}

void Document::poll() try {
  if (shownJob_ == job_) {
    session_.refresh();
    openFirstFunction();
  } else if (job_->hasTrace()) {
    auto trace = std::make_shared<trace::Reader>(nativePath(job_->tracePath()));
    if (!trace->functions().empty() || trace->outcome())
      adopt(std::move(trace));
  }
  Q_EMIT progressed();
} catch (const trace::TraceError &error) {
  poll_.stop();
  Q_EMIT failed("The recording cannot be read.", error.what());
}

void Document::finish() {
  poll_.stop();
  if (job_->result() != JobResult::BadInput)
    poll();
  if (job_->result() == JobResult::Cancelled)
    Q_EMIT noticed(shownJob_ == job_ ? "Recording was cancelled. The steps so far can be explored."
                                     : "Recording was cancelled.");
  else if (shownJob_ != job_ || job_->result() == JobResult::BadInput)
    Q_EMIT refused(job_->messages());
  else
    reportOutcome(job_->messages());
  Q_EMIT progressed();
}

void Document::reportOutcome(const QString &details) {
  const trace::Reader &trace = *session_.trace();
  const auto &outcome = trace.outcome();
  if (const std::string loss = trace.loss(); !loss.empty())
    return Q_EMIT failed(qt(loss), details);
  if (outcome->ending == trace::Ending::Crashed) {
    if (!explored_)
      goToFailure();
    return Q_EMIT failed("LLVM stopped. The steps up to there are kept.", qt(outcome->message));
  }
  try {
    for (const QString &name : requested_.functions)
      findFunction(trace, name);
  } catch (const UserError &error) {
    return Q_EMIT refused(error.what());
  }
  if (trace.functions().empty())
    Q_EMIT noticed("This module defines no functions.");
  else if (!details.isEmpty())
    Q_EMIT noticed(details);
}

void Document::openFirstFunction() {
  if (session_.cursor() != nullptr || session_.isLoading())
    return;
  const trace::FunctionEntry *best = nullptr;
  int bestRank = 0;
  const bool ended = !isRecording() || session_.trace()->outcome();
  for (const trace::FunctionEntry &function : session_.trace()->functions()) {
    const bool asked = shown_.functions.contains(qt(function.info.name)) ||
                       shown_.functions.contains(qt(function.info.demangled));
    const int rank = asked ? 3 : returnTo_ && returnTo_->function == function.info.name ? 2 : 1;
    if (function.info.recorded && (!ended || function.storedBytes > 0) && rank > bestRank)
      std::tie(best, bestRank) = std::pair(&function, rank);
  }
  if (best == nullptr || !(best->finished || ended))
    return;
  session_.openFunction(best->id, [this] { goToStart(); });
}

void Document::goToStart() {
  const replay::Timeline &timeline = session_.cursor()->timeline();
  if (const auto step = returnTo_ ? replay::resolve(timeline, *returnTo_) : std::nullopt)
    session_.goTo(*step);
  else if (!start_.isEmpty())
    goToNamedStep();
  explored_ = false;
}

void Document::goToNamedStep() try {
  session_.goTo(replay::findStep(session_.cursor()->timeline(), start_.toStdString()));
} catch (const replay::BadStep &error) {
  Q_EMIT noticed(qt(error.what()) + ".");
}

void Document::openFunction(trace::FunctionId function, const std::function<void()> &then) {
  explored_ = true;
  session_.openFunction(function, then);
}

void Document::goToFailure() {
  const auto &outcome = session_.trace()->outcome();
  if (outcome && outcome->function &&
      session_.trace()->functions()[outcome->function.index()].storedBytes > 0)
    openFunction(outcome->function, [this] { session_.goTo(SIZE_MAX); });
  else
    session_.goTo(SIZE_MAX);
}

} // namespace cglens::app
