// The open file: a saved trace, or a source file and its recording, which may still be under way.
//
// The session keeps its trace until a new one has something to show, so bad input loses nothing.
#pragma once

#include "app/helpers/recorder_job.h"
#include "views/session.h"

#include <QDateTime>
#include <QTimer>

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
  /// `then` runs once it is open.
  void openFunction(trace::FunctionId function, const std::function<void()> &then = {});
  void goToFailure();

  bool isRecording() const { return job_ && job_->isRunning(); }
  /// The recording has ended, and a function is open.
  bool isReady() const {
    return !isRecording() && !session_.isLoading() && session_.cursor() != nullptr;
  }
  /// What was last asked for, even if it failed.
  const RecordOptions &requested() const { return requested_; }
  /// What the session shows, with the flags that were really used.
  const RecordOptions &shown() const { return shown_; }
  /// The same, as it was asked for: with no flags, the RUN: line is read again.
  const RecordOptions &asked() const { return asked_; }
  /// The input is a trace, even if an experiment on it is on show.
  bool showsSavedTrace() const { return trunk_ ? !trunk_->job : !shownJob_; }
  QString tracePath() const {
    return shownJob_ ? shownJob_->tracePath() : rereadable(shown_.input);
  }

Q_SIGNALS:
  /// The session has a new trace.
  void opened();
  void progressed();
  /// The input, a plugin or the recorder has changed.
  void outdated(const QString &path);
  /// The file could not be opened. The session is as it was.
  void refused(const QString &details);
  void failed(const QString &message, const QString &details);
  void noticed(const QString &message);

private:
  struct Trunk {
    std::shared_ptr<RecorderJob> job;
    QString path;
    trace::StepAnchor step;
  };

  void begin(const RecordOptions &options, const QString &start, bool keepsPlace);
  void abandonJob();
  void watchSources();
  void poll();
  void finish();
  void adopt(std::shared_ptr<trace::Reader> trace);
  void openFirstFunction();
  void goToStart();
  void goToNamedStep();
  void reportOutcome(const QString &details);

  views::Session &session_;
  RecordOptions requested_;
  RecordOptions asked_;
  RecordOptions shown_;
  QTimer watch_;
  std::map<QString, QDateTime> sources_;
  std::shared_ptr<RecorderJob> job_;
  std::shared_ptr<RecorderJob> shownJob_;
  std::optional<Trunk> trunk_;
  bool branching_ = false; ///< The job is an experiment on the open file.
  QTimer poll_;
  QString start_;
  std::optional<trace::StepAnchor> returnTo_;
  bool explored_ = false; ///< A person has moved since the file was opened.
};

} // namespace cglens::app
