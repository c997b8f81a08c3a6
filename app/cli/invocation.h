// What a subcommand is given, and the trace that it works on.
#pragma once

#include "app/helpers/recorder_job.h"
#include "engine/replay/cursor.h"
#include "views/registry.h"

#include <QCommandLineParser>
#include <QJsonObject>

namespace cglens::app {

/// The functions that use it throw UserError, or the engine's own errors, on bad input.
class Invocation {
public:
  /// `side` is "a" or "b" for one of the two inputs of diff, each of which has options of its own.
  Invocation(const QCommandLineParser &parser, QStringList flags, QString side = {})
      : parser_(parser), flags_(std::move(flags)), side_(std::move(side)) {}

  Invocation &sideOf(const QString &side);
  bool has(const QString &option) const { return parser_.isSet(option); }
  QStringList values(const QString &option) const { return parser_.values(option); }
  QString required(const QString &option) const;
  /// 0 if it is not given.
  unsigned number(const QString &option) const;
  QString input() const { return parser_.positionalArguments().value(side_ == "b" ? 1 : 0); }
  QStringList words() const { return parser_.positionalArguments(); }
  const QStringList &flags() const { return flags_; }
  RecordOptions recordOptions() const;
  const views::ViewInfo &view() const;

  /// Opens the input, recording it first if it is no trace: with `namesOnly`, just the names of its
  /// functions and passes.
  const trace::Reader &open(const QString &emitTo = {}, bool namesOnly = false);
  /// Throws UserError if the input is a log, of which `what` cannot be said.
  void refuseLog(const QString &what) const;
  /// Null if the input was a trace.
  const RecorderJob *job() const { return job_.get(); }
  /// Where the trace is, once it is open.
  const QString &tracePath() const { return tracePath_; }
  /// True if LLVM stopped while this command was recording.
  bool crashed() const {
    return (job_ && job_->result() != JobResult::Done && job_->result() != JobResult::BadInput) ||
           std::ranges::any_of(sides_, &Invocation::crashed);
  }

  /// The answer is that there are findings, or a difference.
  void setFound() { found_ = true; }
  bool found() const { return found_; }
  /// Those named by --function, or else all that have steps.
  std::vector<trace::FunctionId> functions() const;
  std::shared_ptr<const replay::Timeline> timeline(trace::FunctionId function) const;
  /// Opens the input, and gives the one function that is meant.
  std::shared_ptr<const replay::Timeline> onlyTimeline();
  /// The same for a lesson, which is of the function that it names, or else of the first.
  std::shared_ptr<const replay::Timeline> lessonTimeline();
  /// The only timeline, at --at.
  std::unique_ptr<replay::Cursor> cursor();

private:
  const QCommandLineParser &parser_;
  QStringList flags_;
  QString side_;
  std::vector<std::unique_ptr<Invocation>> sides_;
  QString tracePath_;
  bool found_ = false;
  std::unique_ptr<RecorderJob> job_;
  std::shared_ptr<trace::Reader> trace_;
};

/// The recorder has refused the input, and has said why.
class AlreadyReported : public std::exception {};

void print(const QString &text);
QByteArray compactJson(const QJsonObject &object);

void runRecord(Invocation &invocation);
void runSteps(Invocation &invocation);
void runShow(Invocation &invocation);
void runExport(Invocation &invocation);
void runMark(Invocation &invocation);
void runCheck(Invocation &invocation);
void runFlow(Invocation &invocation);
void runBisect(Invocation &invocation);
void runDiff(Invocation &invocation);
void runStats(Invocation &invocation);
void runStatsDiff(Invocation &invocation);
void runReproduce(Invocation &invocation);
void runWhy(Invocation &invocation);
void runBlame(Invocation &invocation);
void runCoverage(Invocation &invocation);
void runRecorder(Invocation &invocation);

} // namespace cglens::app
