// Runs one of LLVM's tests beside llc-22, for scripts/sweep. Each line that it prints has three
// fields: "FAULT", the file and what is amiss; "look", for what a person should judge; or "count".
#include "app/helpers/files.h"
#include "app/helpers/recorder_job.h"
#include "app/helpers/snapshots.h"
#include "app/window/look.h"
#include "targets/explain.h"
#include "targets/findings.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>

#include <iostream>
#include <random>

namespace cglens::test {
namespace {

using views::qt;

QByteArray contentsOf(const QString &path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class Sweep {
public:
  explicit Sweep(QString path)
      : path_(std::move(path)), random_(qChecksum(QFileInfo(path_).fileName().toUtf8())) {}

  void run() {
    count("files");
    qputenv("CGLENS_AUDIT_PASSES", QFile::encodeName(folder_.filePath("audit")));
    app::RecorderJob job({.input = path_, .emit = output(), .timeout = Seconds},
                         app::RecorderJob::Messages::Keep);
    job.wait();
    if (job.result() == app::JobResult::BadInput || !job.hasTrace())
      return say("look", "it is refused: " + job.messages());
    trace_ = std::make_shared<trace::Reader>(app::nativePath(job.tracePath()));
    compareOutputs(job.result() == app::JobResult::Done);
    readAudit();
    std::vector<trace::FunctionId> functions;
    for (const trace::FunctionEntry &function : trace_->functions())
      if (function.storedBytes > 0)
        functions.push_back(function.id);
    std::ranges::shuffle(functions, random_);
    for (const trace::FunctionId function : functions) {
      const auto timeline = std::make_shared<const replay::Timeline>(trace_, function);
      count("functions");
      judgeFindings(*timeline);
      judgeValues(*timeline);
      checkIdlePasses(*timeline);
      tellEveryStep(timeline);
      if (function == functions.front())
        drawSamples(timeline);
    }
  }

  void say(const char *kind, const QString &text) const {
    std::cout << kind << '\t' << path_.toStdString() << '\t'
              << text.simplified().left(400).toStdString() << '\n'
              << std::flush; // Others write to the same pipe.
  }

  void printCounts() const {
    for (const auto &[what, times] : counts_)
      std::cout << "count\t" << what << '\t' << times << '\n' << std::flush;
  }

private:
  static constexpr int Seconds = 60;

  void count(const QString &what, std::size_t times = 1) { counts_[what.toStdString()] += times; }

  QString output() const { return folder_.filePath("out"); }

  /// True if it succeeds. The output has our name, which some debug formats hold.
  bool runLlc(QStringList flags) const {
    for (const std::string &flag : trace_->run().llcFlags)
      flags << qt(flag);
    QProcess llc;
    llc.setProcessChannelMode(QProcess::MergedChannels);
    llc.start("llc-22", flags << path_ << "-o" << output());
    return llc.waitForFinished(Seconds * 1000) && llc.exitStatus() == QProcess::NormalExit &&
           llc.exitCode() == 0;
  }

  void compareOutputs(bool compiled) {
    const QByteArray ours = contentsOf(output());
    QFile::remove(output());
    if (runLlc({}) != compiled)
      say("FAULT", compiled ? "llc fails, and cglens does not"
                            : "cglens fails, and llc does not: " +
                                  qt(trace_->outcome().value_or(trace::Outcome()).message));
    else if (compiled && contentsOf(output()) != ours)
      say("FAULT", "the output is not llc's");
    else
      count(compiled ? "outputs are llc's" : "fail as llc does");
  }

  void readAudit() {
    for (const QByteArray &line : contentsOf(folder_.filePath("audit")).split('\n'))
      if (const QByteArrayList numbers = line.split(' '); numbers.size() == 2)
        changing_[trace::FunctionId(numbers[0].toUInt())].emplace(numbers[1].toUInt());
  }

  void judgeFindings(const replay::Timeline &timeline) {
    for (const auto &[step, violation, change] : timeline.derived<targets::Findings>().all) {
      if (violation.severity == analysis::Severity::Note) {
        count("notes");
        continue;
      }
      if (!verifierRejects_)
        verifierRejects_ = !runLlc({"-verify-machineinstrs"});
      count(*verifierRejects_ ? "findings in files that the verifier rejects"
                              : "findings in files that the verifier accepts");
      say("look", qt(timeline.info().name + ", " + timeline.pass(step).spelling() + ": " +
                     violation.summary +
                     (*verifierRejects_ ? " The verifier rejects the file too."
                                        : " The verifier accepts the file.")));
    }
  }

  void judgeValues(const replay::Timeline &timeline) {
    const auto &changes = timeline.derived<targets::ValueChanges>();
    count("checks of an instruction's values", changes.checked);
    count("rewrites taken on trust", changes.trusted);
    for (const analysis::flow::Change &change : changes.all) {
      const std::string verdict(nameOf(change.verdict));
      count(qt(verdict + (change.variable ? " locations" : " changes of value")));
      if (change.verdict == analysis::flow::Verdict::Wrong)
        say("look", qt(timeline.info().name + ", " + timeline.pass(change.step).spelling() + ": " +
                       change.summary));
    }
  }

  // A loop pass has a step for each loop, and needs only one that is not idle.
  void checkIdlePasses(const replay::Timeline &timeline) {
    std::set<trace::PassId> &changing = changing_[timeline.function().id];
    count("passes change a function's text", changing.size());
    for (const replay::StepIndex step : timeline.children(std::nullopt))
      if (timeline.isIdle(step))
        count("passes are idle");
      else
        changing.erase(timeline[step].pass);
    for (const trace::PassId pass : changing)
      say("FAULT", qt(trace_->passes()[pass.index()].spelling() + " is called idle, but changes " +
                      timeline.info().name));
  }

  void tellEveryStep(const std::shared_ptr<const replay::Timeline> &timeline) {
    replay::Cursor cursor(timeline);
    for (replay::StepIndex step = 0; step < timeline->size(); ++step) {
      cursor.moveTo(step);
      if (targets::explain(cursor).summary.empty())
        throw std::runtime_error("step " + std::to_string(step) + " has no sentence");
    }
    count("steps are told", timeline->size());
  }

  void drawSamples(const std::shared_ptr<const replay::Timeline> &timeline) {
    std::vector<replay::StepIndex> busy;
    for (replay::StepIndex step = 0; step < timeline->size(); ++step)
      if (!timeline->isIdle(step))
        busy.push_back(step);
    std::vector<replay::StepIndex> steps{timeline->last()};
    std::ranges::sample(busy, std::back_inserter(steps), 2, random_);
    constexpr std::size_t Boxes = 48; // As in the window.
    for (const replay::StepIndex step : steps)
      for (const views::ViewInfo &view : views::allViews()) {
        const views::Snapshot snapshot =
            app::snapshotsOf(timeline, step, step, {.view = view.view, .around = Boxes}).at(0);
        if ((!snapshot.picture && snapshot.message.isEmpty()) || views::svgOf(snapshot).isEmpty())
          say("FAULT", QString("the %1 view shows nothing at step %2").arg(view.name).arg(step));
        count("pictures are drawn");
      }
  }

  QString path_;
  std::mt19937 random_;
  QTemporaryDir folder_;
  std::shared_ptr<const trace::Reader> trace_;
  std::map<trace::FunctionId, std::set<trace::PassId>> changing_;
  std::optional<bool> verifierRejects_;
  std::map<std::string, std::size_t> counts_;
};

} // namespace
} // namespace cglens::test

int main(int argc, char **argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "*.warning=false");
  const QApplication application(argc, argv);
  cglens::app::prepareApplication();
  cglens::test::Sweep sweep(QApplication::arguments().value(1));
  try {
    sweep.run();
  } catch (const std::exception &error) {
    sweep.say("FAULT", error.what());
  }
  sweep.printCounts();
}
