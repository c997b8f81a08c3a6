#include "app/helpers/reproducer.h"

#include "app/helpers/files.h"
#include "engine/analysis/compare/canonical_code.h"
#include "engine/analysis/narration/failure_words.h"
#include "views/thing.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace cglens::app {
namespace {

using replay::StepIndex;
using views::qt;

QStringList without(QStringList flags, const char *names) {
  const QRegularExpression pattern(QString("^--?(%1)(=|$)").arg(names));
  for (qsizetype at = 0; (at = flags.indexOf(QRegularExpression(pattern.pattern() + ".*"))) >= 0;)
    flags.remove(at, flags[at].contains('=') || at + 1 == flags.size() ? 1 : 2);
  return flags;
}

QString quoted(const QString &word) {
  static const QRegularExpression Plain(R"(^[\w=,.+/:-]+$)");
  return Plain.match(word).hasMatch()
             ? word
             : "'" + word.simplified().replace("'", R"('\'')").replace("%", "%%") + "'";
}

/// Before selection, LLVM writes the IR as the first document of a MIR file.
QByteArray irOf(const QByteArray &mir) {
  const qsizetype begin = mir.indexOf('\n');
  return mir.mid(begin, mir.indexOf("\n...") - begin).replace("\n  ", "\n").mid(1) + "\n";
}

class Maker {
public:
  Maker(const replay::Timeline &timeline, StepIndex pass, RecordOptions options,
        std::stop_token stop)
      : timeline_(timeline), pass_(pass), options_(std::move(options)), stop_(std::move(stop)) {
    const trace::Run &run = timeline.trace().run();
    const trace::InputFile input = timeline.trace().input();
    const bool text = run.language == trace::Language::Ir || run.language == trace::Language::Mir;
    source_ = folder_.filePath(run.language == trace::Language::Mir ? "input.mir"
                               : text                               ? "input.ll"
                                                                    : "input.bc");
    writeFile(source_, QByteArray::fromStdString(run.usesClang() ? input.bitcode : input.contents));
    for (const std::string &flag : run.llcFlags)
      flags_ << qt(flag);
    flags_ = without(flags_, "stop-before|stop-after|filetype|x");
    options_.functions = {qt(timeline.info().name)};
    options_.verify = false;
    options_.text.reset();
    options_.project.clear();
    options_.runLine = 0;
  }

  std::optional<Reproducer> attempt(StepIndex boundary) {
    const bool machine =
        timeline_.stateAfter(timeline_.first(boundary) - 1).level == trace::Level::Machine;
    const QString emitted = folder_.filePath("emitted.mir");
    const auto saved = record(source_, flagsToReach(boundary), emitted);
    QFile file(emitted);
    if (!saved || saved->outcome().value_or(trace::Outcome()).ending != trace::Ending::Completed ||
        !file.open(QIODevice::ReadOnly))
      return std::nullopt;
    const QByteArray code = machine ? file.readAll() : irOf(file.readAll());
    QStringList kept; // The recorder has left out what a file may not ask for.
    for (const std::string &flag : saved->run().flags)
      kept << qt(flag);
    kept = without(kept, "stop-before|start-before|start-after|run-pass");
    kept.removeAll("-override-cpu"); // llc lacks it, and the code now names that CPU itself.

    Reproducer result{
        .suffix = machine ? "mir" : "ll", .pass = spelling(pass_), .boundary = spelling(boundary)};
    for (const QStringList &choice : waysToRun(boundary, machine)) {
      QStringList words = kept + choice;
      std::ranges::transform(words, words.begin(), quoted);
      result.text =
          (QString(machine ? "#" : ";") + " RUN: llc " + words.join(' ') + " %s -o -\n").toUtf8() +
          code;
      writeFile(folder_.filePath("trial." + result.suffix), result.text);
      if (const auto trial = record(folder_.filePath("trial." + result.suffix), kept + choice, {});
          trial && endsAlike(trial))
        return result;
    }
    return std::nullopt;
  }

private:
  QString spelling(StepIndex step) const { return qt(timeline_.pass(step).spelling()); }

  QStringList flagsToReach(StepIndex boundary) const {
    if (without(flags_, "run-pass") == flags_)
      return flags_ + QStringList{"-stop-before=" + spelling(boundary)};
    return without(flags_, "run-pass")
           << "-run-pass=" + passesAmong(1, timeline_.first(boundary) - 1);
  }

  /// For a run that was a list of passes.
  QString passesAmong(StepIndex first, StepIndex last) const {
    QStringList names;
    for (const StepIndex step : timeline_.children(std::nullopt))
      if (step >= first && step <= last && (!timeline_.isIdle(step) || step == pass_))
        names << qt(timeline_.pass(step).name);
    return names.isEmpty() ? "none" : names.join(',');
  }

  QList<QStringList> waysToRun(StepIndex boundary, bool machine) const {
    const QStringList alone{"-run-pass=" + passesAmong(boundary, pass_)};
    const QStringList inPipeline{"-start-before=" + spelling(boundary),
                                 "-stop-after=" + spelling(pass_)};
    if (without(flags_, "run-pass") != flags_)
      return {alone};
    return machine && boundary == pass_ ? QList<QStringList>{alone, inPipeline}
                                        : QList<QStringList>{inPipeline};
  }

  std::shared_ptr<const trace::Reader> record(const QString &input, const QStringList &flags,
                                              const QString &emitTo) {
    std::tie(options_.input, options_.flags, options_.emit) = std::tie(input, flags, emitTo);
    RecorderJob job(options_, RecorderJob::Messages::Keep);
    job.wait(stop_);
    if (stop_.stop_requested())
      throw UserError("it was cancelled");
    return job.result() != JobResult::BadInput && job.hasTrace()
               ? std::make_shared<trace::Reader>(nativePath(job.tracePath()))
               : nullptr;
  }

  bool endsAlike(const std::shared_ptr<const trace::Reader> &trial) const {
    const auto function = std::ranges::find_if(trial->functions(), [&](const auto &one) {
      return one.info.name == timeline_.info().name && one.storedBytes > 0;
    });
    if (function == trial->functions().end())
      return false;
    const replay::Timeline again(trial, function->id);
    const std::optional<StepIndex> crashed = analysis::firstFailure(again);
    if (timeline_[pass_].as<trace::event::Crash>() != nullptr)
      return crashed && again.pass(*crashed).name == timeline_.pass(pass_).name;
    constexpr analysis::Leniency Flags{.liveness = true};
    return !crashed && analysis::CanonicalCode(again, again.stateAfter(again.last()), Flags) ==
                           analysis::CanonicalCode(timeline_, timeline_.stateAfter(pass_), Flags);
  }

  const replay::Timeline &timeline_;
  StepIndex pass_;
  RecordOptions options_;
  std::stop_token stop_;
  QTemporaryDir folder_;
  QString source_;
  QStringList flags_;
};

} // namespace

Reproducer makeReproducer(const replay::Timeline &timeline, StepIndex step,
                          const RecordOptions &made, const std::stop_token &stop) {
  if (timeline.trace().run().isLog())
    throw UserError("a log cannot be compiled again, so no test can be made of it");
  StepIndex pass = timeline.outermost(step);
  if (!timeline[pass].pass)
    throw UserError("no pass runs at this step; the input is its own reproducer");
  // A loop pass runs many times, and has done its work only after the last.
  for (const StepIndex other : timeline.children(std::nullopt))
    pass = timeline[other].pass == timeline[pass].pass ? other : pass;
  Maker maker(timeline, pass, made, stop);
  for (StepIndex boundary = pass; boundary > 0; boundary = timeline.first(boundary) - 1)
    if (boundary == pass || (!timeline.isIdle(boundary) && !timeline.pass(boundary).analysis))
      if (auto result = maker.attempt(boundary))
        return *result;
  throw UserError("LLVM cannot resume before " + qt(timeline.pass(pass).spelling()) +
                  ", or before any earlier pass, and get the same result");
}

} // namespace cglens::app
