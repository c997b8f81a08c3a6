// Finding a bug in the real window.
#include "tests/support/window_driver.h"

#include "app/window/debugging/compare_window.h"
#include "app/window/files/flags_dialog.h"

#include <QFileDialog>
#include <QPushButton>
#include <QTest>

namespace cglens::test {
namespace {

using views::View;

void type(WindowDriver &driver, const char *key, const QString &text) {
  driver.press(key);
  auto *line = driver.window().findChild<QLineEdit *>("debugger line");
  REQUIRE(line->hasFocus());
  QTest::keyClicks(line, text);
  QTest::keyClick(line, Qt::Key_Return);
}

void clickRow(WindowDriver &driver, int row) {
  auto *list = driver.window().findChild<QListWidget *>("debugger list");
  REQUIRE(list->count() > row);
  QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                    list->visualItemRect(list->item(row)).topLeft() + QPoint(9, 9));
  driver.settle();
}

} // namespace

TEST_CASE("the window continues to a breakpoint in both directions, and goes back") {
  WindowDriver driver;
  driver.open(example("spill-after-eviction-x86.ll"));
  type(driver, "Ctrl+B", "kind reg.evict");
  driver.press("F5");
  CHECK(driver.paneText("What happened").startsWith("Evict %6"));
  CHECK(driver.paneText("What happened").contains("RAGreedy::"));
  driver.press("F5");
  CHECK(driver.paneText("What happened").startsWith("Evict %0"));
  driver.press("B");
  driver.press("Shift+F5");
  CHECK(driver.paneText("What happened").startsWith("Evict %6"));
  driver.press("Alt+Left");
  CHECK(driver.paneText("What happened").startsWith("Evict %0"));
  driver.press("Alt+Right");
  CHECK(driver.paneText("What happened").startsWith("Evict %6"));
  clickRow(driver, 0);
  CHECK(driver.paneText("What happened").startsWith("Evict %0"));
}

TEST_CASE("the window searches all steps, watches a thing, and follows it from IR to assembly") {
  WindowDriver driver;
  driver.open(example("critical-edge-machine-sink-x86.ll"));
  type(driver, "/", "emitted as imul");
  driver.waitUntil([&] { return !driver.window().workspace().lists().isSearching(); });
  clickRow(driver, 0);
  REQUIRE(driver.cursor().step().kind() == "sched.emit");
  driver.click(View::Listing, driver.cursor().changes().instructions.begin()->first);
  CHECK(driver.paneText("Selection").contains("= mul i32"));
  CHECK(driver.paneText("Selection").contains("imull %e"));
  driver.press("F9");
  driver.press("F5");
  CHECK(driver.paneText("What happened").contains("moves IMUL32rr from bb.0 to bb.3"));
}

TEST_CASE("a PHI in machine code goes back to the one in IR") {
  WindowDriver driver;
  driver.window().open({example("critical-edge-machine-sink-x86.ll")}, "update.phi");
  driver.settle();
  driver.click(View::Listing, driver.cursor().changes().instructions.begin()->first);
  CHECK(driver.paneText("Selection").contains("= phi i32"));
}

TEST_CASE("the window says when the kind of step that it was to open on never comes") {
  WindowDriver driver;
  driver.window().open({example("spill-across-call-x86.ll")}, "reg.evict");
  driver.settle();
  CHECK(driver.window().banner().text().contains("has no reg.evict step"));
}

TEST_CASE("the window runs to the first finding") {
  WindowDriver driver;
  driver.open(example("llsc-cmpxchg-loop-riscv.ll"));
  driver.press("N");
  CHECK(driver.cursor().pass().name == "riscv-expand-atomic-pseudo");
  CHECK(driver.paneText("What happened").contains("Finding. bb.1 omits the live-in $x12"));
}

TEST_CASE("the window opens each crash on its failure") {
  const auto [name, said] = GENERATE(table<const char *, const char *>(
      {{"crash-cannot-select-x86.ll", "SelectionDAGISel::CannotYetSelect"},
       {"crash-segfault-fast-scheduler-x86.ll", "InstrEmitter::"},
       {"crash-stale-successor-riscv.mir", "Bad machine code"}}));
  WindowDriver driver;
  driver.open(example(name));
  CHECK(driver.cursor().step().kind() == "crash");
  CHECK_THAT(driver.paneText("What happened").toStdString(), Catch::Contains(said));
  if (QString(name).endsWith(".mir"))
    CHECK(cardOf(driver, "bb.0").mark == views::Mark::Faulty);
}

TEST_CASE("the window offers to record a changed input again, and returns to its place") {
  const QByteArray original = readFile(example("spill-after-eviction-x86.ll"));
  WindowDriver driver;
  driver.window().open({writeFile("changing.ll", original)}, "after:greedy,1");
  driver.settle();
  writeFile("changing.ll", QByteArray(original).replace("mul i32", "xor i32"));
  driver.waitUntil([&] { return driver.window().banner().text().contains("has changed"); });
  driver.click(driver.window().banner().findChild<QPushButton *>());
  CHECK(driver.cursor().pass().spelling() == "greedy,1");
  driver.press("4");
  CHECK(!driver.painted(View::Listing).filter("XOR32").isEmpty());
}

TEST_CASE("the window saves a reproducer once it has tried it") {
  WindowDriver driver;
  driver.window().open({example("taildup-post-ra-return-x86.ll")}, "block.duplicate");
  driver.settle();
  driver.press("Ctrl+Shift+S");
  driver.waitUntil([&] { return driver.window().findChild<QFileDialog *>() != nullptr; });
  auto *dialog = driver.window().findChild<QFileDialog *>();
  dialog->findChild<QLineEdit *>()->setText(scratch("window.mir"));
  static_cast<QDialog *>(dialog)->accept();
  CHECK(runFlags(scratch("window.mir")).contains("-run-pass=tailduplication"));
}

TEST_CASE("the window goes to the first difference of two runs, and steps them together") {
  WindowDriver driver;
  driver.open(example("critical-edge-machine-sink-x86.ll"));
  driver.press("Ctrl+D");
  auto *dialog = driver.window().findChild<app::FlagsDialog *>();
  dialog->findChild<QLineEdit *>("flags")->setText("-disable-machine-sink");
  dialog->accept();
  auto *both = driver.window().findChild<app::CompareWindow *>();
  REQUIRE(both != nullptr);
  driver.waitUntil([&] { return both->isReady(); });
  pressIn(*both, "N");
  CHECK(both->verdict().startsWith("Difference 1 of"));
  CHECK(both->session(true).cursor()->pass().name == "machine-sink");
  both->activateWindow();
  REQUIRE(QTest::qWaitForWindowActive(both));
  QTest::keyClick(both, Qt::Key_Left);
  CHECK(both->verdict() == "The code is the same here.");
  QTest::keyClick(both, Qt::Key_N);
  QTest::keyClick(both, Qt::Key_N);
  CHECK(both->verdict().startsWith("Difference 2 of"));
  QTest::keyClick(both, Qt::Key_Right, Qt::ShiftModifier);
  CHECK(both->session(true).cursor()->pass().name == both->session(false).cursor()->pass().name);
}

} // namespace cglens::test
