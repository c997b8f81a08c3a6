// Compiles a run again with some of its optional work left out, and puts the result to a test.
#pragma once

#include "app/bisect/tests.h"
#include "app/helpers/recorder_job.h"
#include "engine/replay/timeline.h"

#include <QTemporaryDir>

namespace cglens::app {

/// A recording, which lasts as long as this does.
struct Recorded {
  /// Waits for the recorder. Throws UserError if that refuses the input.
  explicit Recorded(const RecordOptions &options);

  std::unique_ptr<RecorderJob> job;
  std::shared_ptr<const trace::Reader> trace; ///< Null if LLVM did not run to its end.
};

class Trials {
public:
  using Progress = std::function<void(const QString &)>;

  /// The input of `base` is the trace of the run. Throws UserError.
  Trials(RecordOptions base, const trace::Run &run, Progress progress);

  /// Where a file that is emitted with the run's flags may go.
  QString pathFor(const QString &name) const { return folder_.filePath(name + suffix_); }
  void setTest(Test test) { test_ = std::move(test); }
  Recorded compile(const trace::Experiment &experiment, const QString &emitTo = {}) const;

  /// `what` is for the progress. Code that has been tested is not tested again, unless `afresh`.
  TestResult::Kind attempt(const trace::Experiment &experiment, const QString &what,
                           bool afresh = false);
  /// The same. A result that cannot be tested does not pass.
  bool passes(const trace::Experiment &experiment, const QString &what) {
    return attempt(experiment, what) == TestResult::Kind::Passes;
  }
  std::size_t count() const { return count_; }

private:
  RecordOptions base_;
  Progress progress_;
  Test test_;
  QTemporaryDir folder_;
  QString suffix_;
  std::map<QByteArray, TestResult> known_; ///< By the digest of what was emitted.
  std::size_t count_ = 0;
};

} // namespace cglens::app
