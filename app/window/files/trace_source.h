// Where a trace comes from: a saved file, or a recording that may still be under way.
#pragma once

#include "app/helpers/recorder_job.h"
#include "engine/trace/reader.h"

#include <QTimer>

namespace cglens::app {

class TraceSource : public QObject {
  Q_OBJECT

public:
  /// Opens the input if it is a trace, and else starts to record it. Throws std::runtime_error.
  explicit TraceSource(const RecordOptions &options);

  const RecordOptions &options() const { return options_; }
  bool isSaved() const { return !job_; }
  bool isRecording() const { return !ended_; }
  /// As far as it has been read. Null until it names its functions, and for a refused input.
  const std::shared_ptr<const trace::Reader> &trace() const { return trace_; }
  /// Once it has ended.
  JobResult result() const { return job_ ? job_->result() : JobResult::Done; }
  QString messages() const { return job_ ? job_->messages() : QString(); }

  /// If the function is slow to come, has a second recorder make just that one. LLVM compiles those
  /// before it as ever, but unrecorded, so the steps are the same and are there sooner.
  void hurry(trace::FunctionId function);
  /// A trace with all the steps that the function will get. Null while there is none.
  std::shared_ptr<const trace::Reader> traceWith(trace::FunctionId function) const;
  void cancel();

Q_SIGNALS:
  /// There is more of the trace, or the recording has ended.
  void advanced();
  void unreadable(const QString &details);

private:
  /// True if there was more.
  bool read();
  void sendScout();
  void followScout();

  RecordOptions options_;
  std::unique_ptr<RecorderJob> job_;
  std::shared_ptr<const trace::Reader> trace_;
  QTimer poll_;
  bool ended_ = false;
  trace::FunctionId wanted_;
  QTimer patience_;
  std::unique_ptr<TraceSource> scout_;
  std::shared_ptr<const trace::Reader> early_; ///< The scout's trace, once it holds `wanted_`.
};

} // namespace cglens::app
