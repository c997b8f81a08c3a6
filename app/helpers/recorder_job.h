// One run of the recorder process, into a trace in a temporary folder.
#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include "engine/trace/experiment.h"

namespace cglens::app {

struct RecordOptions {
  QString input;
  QStringList flags; ///< Empty for those of the RUN: line.
  QStringList functions;
  QString emit;
  QString recorder; ///< Empty for cglens's own.
  bool verify = false;
  bool flagsFromFile = false; ///< They are held to what a RUN: line may give.
  unsigned timeout = 0;       ///< Seconds; 0 for the recorder's default, as for `memory`.
  unsigned memory = 0;        ///< Megabytes.
  /// With this, `input` is the trace of the run to branch from, which also gives the flags.
  std::optional<trace::Experiment> experiment;
};

enum class JobResult : std::uint8_t { Done, BadInput, Crashed, Cancelled };

class RecorderJob : public QObject {
  Q_OBJECT

public:
  enum class Messages : std::uint8_t { Keep, Forward };

  RecorderJob(const RecordOptions &options, Messages messages);
  RecorderJob(const RecorderJob &) = delete;
  RecorderJob &operator=(const RecorderJob &) = delete;
  /// Ends the process, and removes the trace.
  ~RecorderJob() override;

  /// The trace keeps the functions that were finished.
  void cancel();
  void wait() { process_.waitForFinished(-1); }
  bool isRunning() const { return process_.state() != QProcess::NotRunning; }

  QString tracePath() const { return folder_.filePath("run.cgtrace"); }
  JobResult result() const;
  /// The end of what the recorder printed, if that was kept, and why it died, if it could not say.
  QString messages() const;

Q_SIGNALS:
  void finished();

private:
  QTemporaryDir folder_;
  QProcess process_;
  QByteArray printed_;
  bool cancelled_ = false;
};

/// LLVM's architectures, or the CPUs of a triple; none for a triple that it does not know.
QStringList askRecorderForChoices(const QString &recorder, const QString &triple = {});
/// The program that `recorder` means.
QString recorderPath(const QString &recorder);

} // namespace cglens::app
