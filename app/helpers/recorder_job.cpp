#include "app/helpers/recorder_job.h"

#include "app/helpers/files.h"

#include <QTimer>

#include <cstring>

namespace cglens::app {

RecorderJob::RecorderJob(const RecordOptions &options, Messages messages) {
  if (!folder_.isValid())
    throw UserError("cannot make a temporary folder: " + folder_.errorString());
  QStringList arguments{"--input", options.input, "--trace", tracePath(), "--emit", options.emit};
  for (const QString &function : options.functions)
    arguments << "--function" << function;
  arguments << "--" << options.flags;

  process_.setProcessChannelMode(messages == Messages::Keep ? QProcess::MergedChannels
                                                            : QProcess::ForwardedChannels);
  connect(&process_, &QProcess::readyRead, this, [this] {
    constexpr qsizetype Kept = 16384;
    printed_ = (printed_ + process_.readAll()).right(Kept);
  });
  connect(&process_, &QProcess::finished, this, &RecorderJob::finished);
  process_.start(helperPath("cglens-record"), arguments, QIODevice::ReadOnly);
  if (!process_.waitForStarted())
    throw UserError("cannot start " + process_.program() + ": " + process_.errorString());
}

RecorderJob::~RecorderJob() {
  process_.disconnect();
  process_.kill();
  process_.waitForFinished();
}

void RecorderJob::cancel() {
  constexpr int GraceMilliseconds = 1000; // LLVM may be in a loop that never reaches a probe.
  cancelled_ = true;
  process_.terminate();
  QTimer::singleShot(GraceMilliseconds, &process_, &QProcess::kill);
}

JobResult RecorderJob::result() const {
  if (process_.exitStatus() == QProcess::CrashExit)
    return cancelled_ ? JobResult::Cancelled : JobResult::Crashed;
  switch (process_.exitCode()) {
  case 0:
    return JobResult::Done;
  case 3:
    return JobResult::Crashed;
  case 4:
    return JobResult::Cancelled;
  default:
    return JobResult::BadInput;
  }
}

QString RecorderJob::messages() const {
  QString text = QString::fromLocal8Bit(printed_).remove("cglens: ");
  if (process_.exitStatus() == QProcess::CrashExit && !cancelled_)
    text +=
        QString("\nthe recorder was ended by a signal: %1").arg(sigdescr_np(process_.exitCode()));
  return text.trimmed();
}

QStringList askRecorderForChoices(const QString &triple) {
  QProcess process;
  process.start(helperPath("cglens-record"), {"--list=" + triple});
  process.waitForFinished();
  return QString::fromUtf8(process.readAllStandardOutput()).split('\n', Qt::SkipEmptyParts);
}

} // namespace cglens::app
