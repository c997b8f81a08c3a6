// One run gives way to the next without losing anything, and the window waits for no process.
#include "tests/support/window_driver.h"

#include "app/helpers/files.h"
#include "app/window/files/flags_dialog.h"

#include <QComboBox>
#include <QTest>

namespace cglens::test {
namespace {

/// A recorder that does nothing until the file "go" is there.
QString gatedRecorder() {
  const QString path =
      writeFile("gated", ("#!/bin/sh\nuntil [ -e '" + scratch("go") +
                          "' ]; do sleep 0.02; done\nexec '" + app::recorderPath({}) + "' \"$@\"\n")
                             .toUtf8());
  QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
  return path;
}

} // namespace

TEST_CASE(
    "the old run stays on show until the new one is ready, so quick re-recordings keep the place") {
  WindowDriver driver;
  const QString path = example("inserter-select-diamond-sparc.ll");
  driver.open(path);
  driver.stepTo("block.split");
  const replay::StepIndex place = driver.cursor().index();
  const auto first = driver.cursor().sharedTimeline();

  // The moment that a run is taken up, it is asked for again.
  int opened = 0;
  QObject::connect(
      &driver.window().document(), &app::Document::opened, &driver.window(),
      [&] {
        if (++opened < 3)
          driver.window().open({path});
      },
      Qt::QueuedConnection);
  driver.window().open({path});
  driver.window().open({path});
  driver.waitUntil([&] {
    REQUIRE(driver.cursor().index() == place);
    return opened >= 3 && driver.window().document().isReady();
  });
  CHECK(driver.cursor().sharedTimeline() != first);
}

TEST_CASE("opening a bad file does not cancel a good recording") {
  WindowDriver driver;
  driver.window().open({.input = example("spill-across-call-x86.ll"), .recorder = gatedRecorder()});
  for (const QString &bad : {writeFile("bad.ll", "not IR"), writeFile("bad.cgtrace", "no trace")}) {
    driver.window().open({bad});
    driver.waitUntil([&] {
      return driver.window().banner().text().contains("Cannot open " + QFileInfo(bad).fileName());
    });
  }
  writeFile("go", "");
  driver.settle();
  CHECK(driver.cursor().timeline().trace().outcome()->ending == trace::Ending::Completed);
  CHECK(driver.window().windowTitle().startsWith("spill-across-call-x86.ll"));
}

TEST_CASE("the flags dialog opens before the recorder has listed its choices") {
  WindowDriver driver;
  app::FlagsDialog dialog(
      {.input = example("spill-across-call-x86.ll"), .recorder = gatedRecorder()}, "x86_64", {},
      &driver.window());
  const auto *cpus = dialog.findChild<QComboBox *>("cpu");
  CHECK(cpus->count() == 0);
  writeFile("go", "");
  driver.settle();
  CHECK(cpus->findText("skylake") >= 0);
}

TEST_CASE("a window closes while its reproducer is still being tried, and ends the recorder") {
  {
    WindowDriver driver;
    writeFile("go", "");
    driver.window().open(
        {.input = example("spill-across-call-x86.ll"), .recorder = gatedRecorder()},
        "after:greedy");
    driver.settle();
    QFile::remove(scratch("go"));
    driver.window().commands().find("Save a reproducer for this pass…")->trigger();
    driver.waitUntil(
        [] { return !childrenOf(QCoreApplication::applicationPid(), "gated").empty(); });
  }
  CHECK(QTest::qWaitFor(
      [] { return childrenOf(QCoreApplication::applicationPid(), "gated").empty(); }, 60'000));
}

TEST_CASE("no two commands share a key, and each view has a command") {
  WindowDriver driver;
  QSet<QString> keys;
  for (const QAction *action : driver.window().commands().all())
    for (const QKeySequence &key : action->shortcuts()) {
      INFO(key.toString().toStdString());
      CHECK(!keys.contains(key.toString()));
      keys << key.toString();
    }
  CHECK(keys.size() > 60);
  for (const views::ViewInfo &view : views::allViews())
    CHECK(driver.window().commands().find(view.title) != nullptr);
}

} // namespace cglens::test
