#include "app/helpers/recorder_job.h"

#include "app/helpers/files.h"
#include "app/helpers/found_inputs.h"
#include "engine/input/source_file.h"
#include "engine/trace/reader.h"
#include "engine/trace/storage/packing.h"

#include <QTimer>

#include <QDir>
#include <QFileInfo>
#include <QStorageInfo>
#include <cstring>

namespace cglens::app {

static QString hexOf(const QString &name) {
  return QByteArray::fromStdString(nativePath(name)).toHex();
}

QStringList RecorderJob::recorderArguments(const RecordOptions &options, const QString &input) {
  if (options.recorder.isEmpty() && !canRecord())
    throw UserError(
        "this cglens has no recorder, so it opens only saved traces, recorded lessons and logs. "
        "With a full cglens, `cglens record` makes them");
  QStringList arguments = isUnicode(input) ? QStringList{"--input", input}
                                           : QStringList{"--encoded-input", hexOf(input)};
  arguments << "--trace" << tracePath() << "--emit" << options.emit;
  if (!options.project.isEmpty() && !options.experiment)
    arguments << "--project" << options.project;
  for (const QString &function : options.functions)
    arguments << "--function" << function;
  if (options.experiment) {
    experiment_.emplace().append(QByteArray::fromStdString(trace::packed(*options.experiment)));
    arguments << "--experiment" << experiment_->path();
  }
  if (options.text && !options.experiment) {
    text_.emplace().append(*options.text);
    arguments << "--text" << text_->path();
  }
  if (options.again)
    arguments << "--again";
  if (options.verify)
    arguments << "--verify";
  if (options.flagsFromFile)
    arguments << "--flags-from-file";
  for (const auto &[option, number] : {std::pair{"--timeout", options.timeout},
                                       {"--time-limit", options.timeLimit},
                                       {"--memory", options.memory},
                                       {"--run", options.runLine}})
    if (number != 0)
      arguments << option << QString::number(number);
  return arguments << "--" << options.flags;
}

RecorderJob::RecorderJob(const RecordOptions &options, Messages messages) {
  const QString readable = rereadable(options.input);
  const bool piped = readable != options.input && !options.experiment && !options.again;
  if (piped)
    process_->setStandardInputFile(readable);
  const QString input = piped ? input::StandardInput : readable;
  const bool isLog =
      !options.experiment && !options.again && !options.text && namesLog(options.input);
  if (isLog && (!options.flags.isEmpty() || !options.emit.isEmpty()))
    throw UserError(options.input + " is a log, so it takes no flags and nothing is emitted");
  const QStringList arguments = isLog ? QStringList{tracePath(), hexOf(input)} + options.functions
                                      : recorderArguments(options, input);
  process_->setProcessChannelMode(messages == Messages::Keep ? QProcess::MergedChannels
                                                             : QProcess::ForwardedChannels);
  connect(process_.get(), &QProcess::readyRead, this, [this] {
    constexpr qsizetype Kept = 16384;
    printed_ = (printed_ + process_->readAll()).right(Kept);
  });
  connect(process_.get(), &QProcess::started, this, [this] { started_ = true; });
  connect(process_.get(), &QProcess::finished, this, &RecorderJob::finished);
  connect(
      process_.get(), &QProcess::errorOccurred, this,
      [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
          Q_EMIT finished();
      },
      Qt::QueuedConnection);
  process_->start(isLog ? helperPath("cglens-import") : recorderPath(options.recorder), arguments,
                  QIODevice::ReadOnly);
}

void RecorderJob::wait(const std::stop_token &stop) {
  constexpr int GlanceMilliseconds = 50;
  while (isRunning() && !stop.stop_requested())
    process_->waitForFinished(stop.stop_possible() ? GlanceMilliseconds : -1);
}

void RecorderJob::cancel() {
  constexpr int GraceMilliseconds = 1000; // LLVM may be in a loop that never reaches a probe.
  cancelled_ = true;
  process_->terminate();
  QTimer::singleShot(GraceMilliseconds, process_.get(), &QProcess::kill);
}

bool RecorderJob::hasTrace() const { return trace::Reader::isTrace(nativePath(tracePath())); }

JobResult RecorderJob::result() const {
  if (!started_)
    return JobResult::BadInput;
  if (process_->exitStatus() == QProcess::CrashExit)
    return cancelled_ ? JobResult::Cancelled : JobResult::Crashed;
  switch (process_->exitCode()) {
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
  if (!started_)
    return "cannot start " + process_->program() + ": " + process_->errorString() +
           (recorderNames().isEmpty() ? ""
                                      : "\nthe named recorders are " + recorderNames().join(", "));
  QString text = QString::fromLocal8Bit(printed_).remove("cglens: ");
  if (process_->exitStatus() == QProcess::CrashExit && !cancelled_)
    text +=
        QString("\nthe recorder was ended by a signal: %1").arg(sigdescr_np(process_->exitCode()));
  else if (!cancelled_ && process_->exitCode() != 2 && !hasTrace())
    text += "\n" + process_->program() + " wrote no trace; is it a cglens-record?";
  constexpr qint64 Crumbs = qint64{1} << 20U;
  if (result() == JobResult::BadInput && QStorageInfo(QDir::tempPath()).bytesAvailable() < Crumbs)
    text += "\nthe temporary folder " + QDir::tempPath() + " is full; TMPDIR chooses another";
  return text.trimmed();
}

bool canRecord() { return QFileInfo::exists(recorderPath({})); }

bool namesTrace(const QString &input) {
  return input.endsWith(".cgtrace", Qt::CaseInsensitive) ||
         trace::Reader::isTrace(nativePath(rereadable(input)));
}

QStringList askRecorderForChoices(const QString &recorder, const QString &triple) {
  HelperProcess process;
  process.start(recorderPath(recorder), {"--list=" + triple});
  process.waitForFinished();
  return QString::fromUtf8(process.readAllStandardOutput()).split('\n', Qt::SkipEmptyParts);
}

} // namespace cglens::app
