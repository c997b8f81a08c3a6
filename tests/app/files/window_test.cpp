// Opening, recording, saving and exporting in the real window.
#include "tests/support/window_driver.h"

#include "app/window/files/flags_dialog.h"

#include <QFileDialog>
#include <QMimeData>
#include <QTest>

#include <csignal>

namespace cglens::test {
namespace {

void chooseInDialog(WindowDriver &driver, const char *keys, const QString &path) {
  driver.press(keys);
  auto *dialog = qobject_cast<QFileDialog *>(QApplication::activeModalWidget());
  REQUIRE(dialog != nullptr);
  auto *name = dialog->findChild<QLineEdit *>("fileNameEdit");
  name->setText(path);
  QTest::keyClick(name, Qt::Key_Return);
  driver.settle();
}

void recordWith(WindowDriver &driver, const QMap<QString, QString> &fields) {
  driver.press("Ctrl+R");
  auto *dialog = qobject_cast<app::FlagsDialog *>(QApplication::activeModalWidget());
  REQUIRE(dialog != nullptr);
  for (const auto &[name, text] : fields.asKeyValueRange())
    dialog->findChild<QComboBox *>(name)->setCurrentText(text);
  QTest::keyClick(dialog, Qt::Key_Return);
  driver.settle();
}

/// stb_image, slowed by the verifier so that there is time to act while it is recorded.
void startLongRecording(WindowDriver &driver) {
  driver.window().open({realCode("stb_image"), {"-O2", "-verify-machineinstrs"}});
  driver.waitUntil([&] { return driver.window().session().cursor() != nullptr; });
  REQUIRE(driver.window().document().isRecording());
}

} // namespace

TEST_CASE("the window opens a file by dialog and by drop and from the recent files") {
  WindowDriver driver;
  chooseInDialog(driver, "Ctrl+O", example("sdag-call-glue-chain-x86.ll"));
  CHECK(driver.cursor().timeline().info().name == "call_glue");

  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(example("spill-across-call-x86.ll"))});
  QDragEnterEvent enter({20, 20}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QDropEvent drop({20, 20}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QApplication::sendEvent(&driver.window(), &enter);
  QApplication::sendEvent(&driver.window(), &drop);
  driver.settle();
  CHECK(driver.cursor().timeline().info().name == "spill");

  driver.press("Ctrl+H");
  for (QTreeWidget *list : driver.window().findChildren<QTreeWidget *>())
    if (list->accessibleName() == "Recent files")
      QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                        list->visualItemRect(list->topLevelItem(1)).center());
  driver.settle();
  CHECK(driver.cursor().timeline().info().name == "call_glue");
}

TEST_CASE("the window records again for another target and comes back to the same pass") {
  WindowDriver driver;
  driver.open(example("inserter-select-diamond-sparc.ll"));
  driver.window().session().goTo(
      replay::findStep(driver.cursor().timeline(), "after:finalize-isel"));
  recordWith(driver, {{"target", "riscv64"}, {"cpu", "sifive-u74"}, {"level", "-O1"}});
  CHECK(driver.window().session().trace()->run().flags ==
        std::vector<std::string>{"-mtriple=riscv64", "-mcpu=sifive-u74", "-O1"});
  CHECK(driver.cursor().pass().name == "finalize-isel");

  recordWith(driver, {{"cpu", "sifive-u47"}});
  CHECK(driver.window().banner().text().contains("sifive-u74"));
  CHECK(driver.window().session().trace()->run().cpu == "sifive-u74");
}

TEST_CASE("the window keeps its trace when the next file is bad") {
  WindowDriver driver;
  driver.open(example("sdag-call-glue-chain-x86.ll"));
  driver.open(writeFile("bad.ll", "define void @f() {\n  ret <b>oops\n}\n"));
  CHECK(driver.window().banner().text().contains("bad.ll:2:8"));
  driver.stepTo("sched.pick");
  CHECK(driver.cursor().timeline().info().name == "call_glue");
}

TEST_CASE("the window lives when LLVM dies and opens on the failure") {
  WindowDriver driver;
  driver.open(example("crash-cannot-select-x86.ll"));
  CHECK(driver.window().banner().text().contains("Cannot select"));
  CHECK(driver.cursor().timeline().info().name == "wrong_target");
  CHECK(driver.cursor().step().kind() == "crash");

  driver.press("Ctrl+P");
  auto *picker = driver.window().findChild<app::FunctionPicker *>();
  picker->lineEdit()->selectAll();
  QTest::keyClicks(picker, "in");
  QTest::keyClick(picker, Qt::Key_Return);
  CHECK(driver.cursor().timeline().info().name == "fine");
}

TEST_CASE("the window explores finished functions while it records and can cancel") {
  WindowDriver driver;
  startLongRecording(driver);
  CHECK(driver.window().findChild<QProgressBar *>()->isVisible());
  QTest::keyClick(&driver.window(), Qt::Key_End);
  CHECK(driver.cursor().state().level == trace::Level::Machine);
  driver.press("Ctrl+.");
  CHECK(driver.window().banner().text().contains("cancelled"));
  const trace::Reader &trace = *driver.window().session().trace();
  CHECK(!trace.functions().back().finished);
  CHECK(driver.cursor().index() == driver.cursor().timeline().last());
}

TEST_CASE(
    "a function that is asked for is recorded first, with the steps that the whole gives it") {
  WindowDriver driver;
  startLongRecording(driver);
  views::Session &session = driver.window().session();
  // The whole recording is held still, so the function can only come from a second one.
  const std::vector<int> whole = childrenOf(getpid(), "cglens-record");
  REQUIRE(whole.size() == 1);
  kill(whole.front(), SIGSTOP);
  const trace::FunctionEntry wanted =
      session.trace()->functions().at(session.trace()->functions().size() / 2);
  auto *picker = driver.window().findChild<app::FunctionPicker *>();
  Q_EMIT picker->activated(picker->findData(wanted.id.index()));
  CHECK(driver.window().document().awaited() == wanted.id);
  driver.waitUntil([&] { return session.cursor()->timeline().function().id == wanted.id; });
  CHECK(!session.trace()->functions()[wanted.id.index()].finished);
  const auto early = session.cursor()->sharedTimeline();
  session.moveTo(early->size() / 2);

  const bool cancels = GENERATE(false, true);
  if (cancels)
    driver.window().document().cancel();
  kill(whole.front(), SIGCONT);
  driver.settle();
  const replay::Timeline &late = driver.cursor().timeline();
  CHECK((&late == early.get()) == cancels);
  CHECK(driver.cursor().index() == early->size() / 2);
  REQUIRE(late.size() == early->size());
  CHECK(late.function().assembly == early->function().assembly);
  CHECK(std::ranges::equal(late.function().steps, early->function().steps,
                           [](const trace::Step &one, const trace::Step &other) {
                             return one.kind() == other.kind() && one.pass == other.pass;
                           }));
}

TEST_CASE("the window keeps the finished functions when the recorder is killed") {
  WindowDriver driver;
  startLongRecording(driver);
  for (const int recorder : childrenOf(getpid(), "cglens-record"))
    kill(recorder, SIGKILL);
  driver.settle();
  CHECK(driver.window().banner().text().contains("Killed"));
  driver.press("End");
  CHECK(driver.cursor().state().level == trace::Level::Machine);
}

TEST_CASE("the window saves a trace and exports what it shows") {
  WindowDriver driver;
  driver.open(example("sdag-call-glue-chain-x86.ll"));
  driver.stepTo("sched.pick");
  chooseInDialog(driver, "Ctrl+E", scratch("shown.svg"));
  REQUIRE(cglens({"export", example("sdag-call-glue-chain-x86.ll"), "--at",
                  QString::number(driver.cursor().index()), "--view", "schedule", "-o",
                  scratch("asked.svg")})
              .status == 0);
  CHECK((readFile(scratch("shown.svg")) == readFile(scratch("asked.svg"))));

  const std::size_t steps = driver.cursor().timeline().size();
  chooseInDialog(driver, "Ctrl+S", scratch("saved.cgtrace"));
  driver.open(scratch("saved.cgtrace"));
  CHECK(driver.window().document().showsSavedTrace());
  CHECK(driver.cursor().timeline().size() == steps);
}

} // namespace cglens::test
