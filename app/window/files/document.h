// The run that is on show, and those that are on their way to take its place.
//
// A run stays on show until the next one's function is ready. A request ends the earlier ones only
// once it has a trace, so bad input loses nothing.
#pragma once

#include "app/window/files/trace_source.h"
#include "views/session.h"

namespace cglens::app {

class Document : public QObject {
  Q_OBJECT

public:
  explicit Document(views::Session &session);

  /// `start` is a kind of step, or a step as the command line names it. With none, recording the
  /// open file again comes back to the same place.
  void open(const RecordOptions &options, const QString &start = {});
  /// Records the experiment in place of the run on show, which is kept to come back to.
  void branch(const trace::Experiment &experiment, const QString &start = {});
  void leaveBranch();
  bool isBranched() const { return trunk_.has_value(); }
  /// For recording the experiment elsewhere. They hold while this file stays open.
  RecordOptions optionsFor(const trace::Experiment &experiment) const;
  void cancel();
  /// `then` runs once it is open. One that has yet to be recorded is recorded first.
  void openFunction(trace::FunctionId function, const std::function<void()> &then = {});
  /// The one that is being waited for; or none.
  trace::FunctionId awaited() const { return awaited_ ? awaited_->function : trace::FunctionId(); }
  void goToFailure();

  /// The run on show is still being recorded, or another is on its way.
  bool isRecording() const {
    return !coming_.empty() || (source_ && (source_->isRecording() || !reported_));
  }
  /// The recording has ended, and a function is open.
  bool isReady() const {
    return !isRecording() && !session_.isLoading() && session_.cursor() != nullptr;
  }
  /// The latest trace that is being recorded. Null if there is none, or it has yet to begin.
  const trace::Reader *growing() const;
  /// What the session shows, with the flags that were really used.
  const RecordOptions &shown() const { return shown_; }
  /// The same, as it was asked for: with no flags, the RUN: line is read again.
  RecordOptions asked() const { return own() != nullptr ? own()->options() : RecordOptions(); }
  /// The input is a trace, even if an experiment on it is on show.
  bool showsSavedTrace() const { return own() == nullptr || own()->isSaved(); }
  /// Leads to the trace on show even if its file has been replaced or deleted.
  QString tracePath() const;

Q_SIGNALS:
  /// The session has a new trace.
  void opened();
  void progressed();
  /// The file could not be opened. The session is as it was.
  void refused(const cglens::app::RecordOptions &options, const QString &details);
  void failed(const QString &message, const QString &details);
  void noticed(const cglens::trace::Notice &notice);

private:
  using Source = std::shared_ptr<TraceSource>;

  struct Request {
    Source source;
    QString start;
    bool branches = false;                     ///< It is an experiment on the open file.
    std::optional<trace::StepAnchor> returnTo; ///< On the way back from one.
    bool loading = false;
  };
  struct Awaited {
    trace::FunctionId function;
    std::function<void()> then;
  };
  struct Trunk {
    Source source;
    trace::StepAnchor step;
  };

  /// LLVM's own run, of which an experiment may be on show.
  const TraceSource *own() const { return (trunk_ ? trunk_->source : source_).get(); }
  void begin(const RecordOptions &options, const QString &start, bool branches);
  void advance();
  void dropFailedRequests();
  void prepareLatest();
  std::optional<trace::StepAnchor> placeFor(const Request &request) const;
  void adopt(const Source &source, std::shared_ptr<const replay::Timeline> timeline);
  void followShown();
  void goToStart();
  void goToNamedStep();
  void reportOutcome();
  void notice(const QString &text) { Q_EMIT noticed({.text = text.toStdString()}); }

  views::Session &session_;
  Source source_;
  RecordOptions shown_;
  std::optional<Trunk> trunk_;
  std::optional<Awaited> awaited_;
  std::vector<Request> coming_; ///< The oldest first.
  views::FunctionLoader loader_;
  QString start_;
  std::optional<trace::StepAnchor> returnTo_;
  bool reported_ = false; ///< How the run on show ended has been said.
  bool explored_ = false; ///< A person has moved since the file was opened.
};

} // namespace cglens::app
