// Processes are killed and writes fail, and nothing that a person had is lost.
#include "app/helpers/files.h"
#include "tests/support/window_driver.h"
#include <QDir>
#include <QFileDialog>
#include <QProcess>
#include <QTest>
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace cglens::test {

namespace {

/// While it lasts, this process can make no file longer, as on a disk that is full.
class FullDisk {
public:
  explicit FullDisk(qint64 longest) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{static_cast<rlim_t>(longest), before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk &) = delete;
  FullDisk &operator=(const FullDisk &) = delete;
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
  rlimit before_{};
};

void note(WindowDriver &driver, const QString &text) {
  driver.press("Right");
  driver.press("A");
  driver.answer(text);
}

QStringList textsOf(const std::vector<trace::Note> &notes) {
  QStringList texts;
  for (const trace::Note &one : notes)
    texts << views::qt(one.text);
  return texts;
}

int awaitChild(qint64 parent, const QByteArray &name) {
  std::vector<int> found;
  REQUIRE(QTest::qWaitFor([&] { return !(found = childrenOf(parent, name)).empty(); }, 120'000));
  return found.front();
}

void start(QProcess &process, const QStringList &arguments, const QString &temporary) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("TMPDIR", temporary);
  REQUIRE(QDir().mkpath(temporary));
  process.setProcessEnvironment(environment);
  process.start(app::helperPath("cglens"), arguments);
  REQUIRE(process.waitForStarted());
}

} // namespace

TEST_CASE("a window that is killed leaves no helper running and no file behind") {
  const bool inClang = GENERATE(false, true);
  QProcess window;
  start(window,
        inClang
            ? QStringList{input("catch2.cpp"), "--", "-O2"}
            : QStringList{realCode("stb_image"), "--at", "0", "--", "-O2", "-verify-machineinstrs"},
        scratch("temporary"));
  const int recorder = awaitChild(window.processId(), "cglens-record");
  const int other =
      inClang ? awaitChild(recorder, "clang-22") : awaitChild(window.processId(), "cglens-layout");
  // Stopped, they cannot end by finishing their work.
  for (const int helper : {recorder, other})
    kill(helper, SIGSTOP);
  window.kill();
  window.waitForFinished();
  CHECK(QTest::qWaitFor([&] { return !isRunning(recorder) && !isRunning(other); }, 60'000));
  CHECK(QDir(scratch("temporary")).isEmpty());
}

TEST_CASE("the command line names the signal that killed its recorder") {
  QProcess command;
  start(command, {"steps", realCode("stb_image"), "--kind", "crash"}, scratch("temporary"));
  kill(awaitChild(command.processId(), "cglens-record"), SIGKILL);
  REQUIRE(command.waitForFinished(-1));
  CHECK(command.exitCode() >= 2);
  CHECK(command.readAllStandardError().contains("ended by a signal: Killed"));
}

TEST_CASE("the window draws on after its layout helper is killed") {
  WindowDriver driver;
  driver.open(example("sdag-call-glue-chain-x86.ll"));
  kill(awaitChild(getpid(), "cglens-layout"), SIGKILL);
  driver.stepTo("sched.pick");
  CHECK(driver.painted(views::View::Schedule).contains("SU(0)"));
}

TEST_CASE("a write that fails names its cause and leaves the earlier file whole") {
  const QString trace = recordAs("earlier.cgtrace", example("spill-across-call-x86.ll"));
  const QByteArray earlier = readFile(trace);
  checkRefusal(cglensUnder({"--fsize=3000"},
                           {"record", example("spill-after-eviction-x86.ll"), "-o", trace}),
               {"cannot write", "File too large"});
  CHECK((readFile(trace) == earlier));
  for (const char *suffix : {"svg", "png", "pdf", "html", "dot"}) {
    INFO(suffix);
    const QString picture = writeFile(QString("earlier.") + suffix, "earlier");
    checkRefusal(cglensUnder({"--fsize=100"},
                             {"export", trace, "--at", "end", "--view", "cfg", "-o", picture}),
                 {"cannot write", "File too large"});
    CHECK(readFile(picture) == "earlier");
  }
  CHECK(QDir(scratch({})).entryList({"earlier.*.*"}).isEmpty());
}

// The file is left as it would be by a window that was killed after that many bytes.
TEST_CASE("after a save that stopped half way the saved notes are whole and the others come back") {
  const qint64 written = GENERATE(0, 7, 30);
  const QString trace =
      recordAs(QString("torn-%1.cgtrace").arg(written), example("spill-across-call-x86.ll"));
  {
    WindowDriver driver;
    driver.open(trace);
    note(driver, "saved");
    driver.press("Ctrl+S");
    note(driver, "unsaved");
    const FullDisk disk(QFileInfo(trace).size() + written);
    driver.press("Ctrl+S");
    CHECK(driver.window().banner().text().contains("File too large"));
    CHECK(driver.window().isWindowModified());
  }
  CHECK(textsOf(openTrace(trace)->notes()) == QStringList{"saved"});
  WindowDriver driver;
  driver.open(trace);
  CHECK(driver.window().banner().text().contains("cut short in its last save") == (written > 0));
  CHECK(textsOf(driver.window().session().notebook().notes()) == QStringList{"saved", "unsaved"});
  driver.press("Ctrl+S");
  CHECK(textsOf(openTrace(trace)->notes()) == QStringList{"saved", "unsaved"});
  CHECK(openTrace(trace)->loss().empty());
}

TEST_CASE("a note that the disk has no room for is kept in the window, with a warning") {
  const QString trace = recordAs("roomless.cgtrace", example("spill-across-call-x86.ll"));
  WindowDriver driver;
  driver.open(trace);
  {
    const FullDisk disk(0);
    note(driver, "held");
    CHECK(driver.window().banner().text().contains("will be lost unless the trace is saved"));
  }
  driver.press("Ctrl+S");
  CHECK(textsOf(openTrace(trace)->notes()) == QStringList{"held"});
}

TEST_CASE("two windows on one input that save to one trace keep each other's notes") {
  const QString path = writeFile("ours.ll", readFile(example("spill-across-call-x86.ll")));
  WindowDriver one;
  one.open(path);
  WindowDriver other;
  other.open(path);
  const auto save = [](WindowDriver &driver) {
    driver.press("Ctrl+S");
    driver.window().findChild<QFileDialog *>()->setOption(QFileDialog::DontConfirmOverwrite);
    driver.answer(scratch("ours.cgtrace"));
    return textsOf(openTrace(scratch("ours.cgtrace"))->notes());
  };
  note(one, "mine");
  note(one, "regretted");
  note(other, "yours");
  save(one);
  CHECK(save(other) == QStringList{"mine", "regretted", "yours"});
  one.press("Ctrl+Z");
  CHECK(save(one) == QStringList{"mine", "yours"});
}

TEST_CASE("the window and the command line say that a trace is cut short, or damaged") {
  const QByteArray whole = readFile(recordAs("whole.cgtrace", input("motion/outlined.ll")));
  const QString cut = writeFile("cut.cgtrace", whole.chopped(10));
  const Result listed = cglens({"steps", cut});
  CHECK((listed.status == 0 && listed.err.contains("cut short") && listed.out.count('\n') > 20));
  const QString damaged = writeFile("damaged.cgtrace", QByteArray(whole).replace(9, 1, "?"));
  checkRefused({"steps", damaged}, {"damaged.cgtrace", "damaged at byte 8"});
  WindowDriver driver;
  driver.open(cut);
  CHECK(driver.window().banner().text().contains("cut short"));
  driver.open(damaged);
  CHECK(driver.window().banner().text().contains("damaged at byte 8"));
  driver.stepTo("sched.pick");
}

} // namespace cglens::test
