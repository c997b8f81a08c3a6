#include "app/helpers/recorder_job.h"

#include "app/helpers/files.h"
#include "engine/trace/packing.h"

#include <QTimer>

#include <QFileInfo>
#include <cstring>

namespace cglens::app {

RecorderJob::RecorderJob(const RecordOptions &options, Messages messages) {
  if (!folder_.isValid())
    throw UserError("cannot make a temporary folder: " + folder_.errorString());
  QStringList arguments{"--input", options.input, "--trace", tracePath(), "--emit", options.emit};
  for (const QString &function : options.functions)
    arguments << "--function" << function;
  if (options.experiment) {
    arguments << "--experiment" << folder_.filePath("experiment");
    writeFile(arguments.back(), QByteArray::fromStdString(trace::packed(*options.experiment)));
  }
  if (options.verify)
    arguments << "--verify";
  if (options.flagsFromFile)
    arguments << "--flags-from-file";
  if (options.timeout != 0)
    arguments << "--timeout" << QString::number(options.timeout);
  arguments << "--memory" << QString::number(options.memory) << "--" << options.flags;

  process_.setProcessChannelMode(messages == Messages::Keep ? QProcess::MergedChannels
                                                            : QProcess::ForwardedChannels);
  connect(&process_, &QProcess::readyRead, this, [this] {
    constexpr qsizetype Kept = 16384;
    printed_ = (printed_ + process_.readAll()).right(Kept);
  });
  connect(&process_, &QProcess::finished, this, &RecorderJob::finished);
  process_.start(recorderPath(options.recorder), arguments, QIODevice::ReadOnly);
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
  else if (!cancelled_ && process_.exitCode() != 2 && !QFileInfo::exists(tracePath()))
    text += "\n" + process_.program() + " wrote no trace; is it a cglens-record?";
  return text.trimmed();
}

QString recorderPath(const QString &recorder) {
  return recorder.isEmpty() ? helperPath("cglens-record") : QFileInfo(recorder).absoluteFilePath();
}

QStringList askRecorderForChoices(const QString &recorder, const QString &triple) {
  QProcess process;
  process.start(recorderPath(recorder), {"--list=" + triple});
  process.waitForFinished();
  return QString::fromUtf8(process.readAllStandardOutput()).split('\n', Qt::SkipEmptyParts);
}

} // namespace cglens::app
