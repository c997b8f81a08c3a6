// One run of the recorder, or for a log of the importer, into a temporary trace.
#pragma once

#include "app/helpers/helper_process.h"
#include "app/helpers/recorders.h"
#include "app/helpers/scratch_file.h"
#include "engine/trace/experiment.h"

#include <stop_token>

namespace cglens::app {

struct RecordOptions {
  QString input;
  QStringList flags; ///< Empty for those of the RUN: line.
  QStringList functions;
  unsigned runLine = 0; ///< Which gives the flags, from 1; 0 for the first.
  QString emit;
  QString recorder; ///< A name or a path. Empty for cglens's own.
  bool verify = false;
  bool flagsFromFile = false; ///< They are held to what a RUN: line may give.
  unsigned timeout = 0;       ///< Seconds; 0 for the recorder's default, as for the next two.
  unsigned timeLimit = 0;     ///< Seconds, for the whole recording.
  unsigned memory = 0;        ///< Megabytes.
  /// With this, `input` is the trace of the run to branch from, which also gives the flags.
  std::optional<trace::Experiment> experiment;
  /// `input` is a trace, whose own input is compiled again with its flags.
  bool again = false;
  std::optional<QByteArray> text; ///< Unsaved text, which is read in place of the input's.
  QString
      project; ///< A compile_commands.json, or its folder. It gives flags, which `flags` follow.
  bool typed = false; ///< Typing has asked for it, so its errors are for the editor.
};

enum class JobResult : std::uint8_t { Done, BadInput, Crashed, Cancelled };

/// Destroying it ends the process, and removes the trace.
class RecorderJob : public QObject {
  Q_OBJECT

public:
  enum class Messages : std::uint8_t { Keep, Forward };

  RecorderJob(const RecordOptions &options, Messages messages);

  /// The trace keeps the functions that were finished.
  void cancel();
  /// Not on the window's thread. Gives up, and leaves the process running, if `stop` is set.
  void wait(const std::stop_token &stop = {});
  bool isRunning() const { return process_->state() != QProcess::NotRunning; }

  QString tracePath() const { return trace_.path(); }
  /// The recorder got as far as starting one.
  bool hasTrace() const;
  JobResult result() const;
  /// The end of what the recorder printed, if that was kept, and why it died, if it could not say.
  QString messages() const;

Q_SIGNALS:
  void finished();

private:
  QStringList recorderArguments(const RecordOptions &options, const QString &input);

  ScratchFile trace_;
  std::optional<ScratchFile> experiment_;
  std::optional<ScratchFile> text_;
  std::unique_ptr<HelperProcess, void (*)(HelperProcess *)> process_{
      new HelperProcess, [](HelperProcess *done) { done->discard(); }};
  QByteArray printed_;
  bool started_ = false;
  bool cancelled_ = false;
};

/// LLVM's architectures, or the CPUs of a triple; none for a triple that it does not know.
/// It waits for the recorder.
QStringList askRecorderForChoices(const QString &recorder, const QString &triple = {});
/// False for a viewer, which is built without LLVM.
bool canRecord();

/// The input is a trace, by its name or its contents. Throws UserError.
bool namesTrace(const QString &input);

} // namespace cglens::app
