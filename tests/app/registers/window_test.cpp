// The Registers and Frame views, in the real window.
#include "tests/support/window_driver.h"

#include "views/registers/columns/register_chart.h"
#include "views/thing_names.h"

#include <QTextBrowser>

namespace cglens::test {
namespace {

using views::View;

const QStringList X86{"--target=x86_64-linux-gnu", "-O2", "-g"};

void openAt(WindowDriver &driver, const QString &name, const QStringList &flags,
            const QString &step) {
  driver.window().open({input(name), flags}, step);
  driver.settle();
}

views::ScenePane &paneOf(WindowDriver &driver, View view) {
  views::ScenePane &pane = driver.window().workspace().paneOf(view);
  REQUIRE(pane.view() == view);
  return pane;
}

void clickMode(WindowDriver &driver, const QString &title) {
  for (QToolButton *button : paneOf(driver, View::Registers).findChildren<QToolButton *>())
    if (button->text() == title)
      driver.click(button);
  driver.settle();
}

QString selectedOpcode(WindowDriver &driver) {
  const auto id = driver.window().session().selected<trace::InstructionId>();
  return id ? views::qt(driver.cursor().state()[*id].opcode) : QString();
}

} // namespace

TEST_CASE("a spill shows who holds each register, and a click on one goes to the overlap") {
  WindowDriver driver;
  openAt(driver, "spill-across-call.c", X86, "reg.spill");
  const QStringList painted = driver.painted(View::Registers);
  for (const char *text : {"rbx", "r15", "a", "f", "limit 15"})
    CHECK(painted.contains(text));
  CHECK(painted.count("×") == 9);
  CHECK(painted.count("●") == 6);
  CHECK(driver.paneText("What happened").contains("held by %1 (a)"));

  views::Canvas &canvas = paneOf(driver, View::Registers).canvas();
  const auto &chart = dynamic_cast<const views::RegisterChart &>(*canvas.picture());
  const views::RegisterColumn &rax = chart.banks().front().columns.front();
  QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {},
                    chart.headingOf(rax.reg)->center().toPoint());
  driver.settle();
  CHECK(selectedOpcode(driver).startsWith("CALL"));
  CHECK(driver.isInSight(View::Registers, *driver.window().session().selection()));

  // In the list, a register that a range holds leads to where the spilled value is loaded.
  QTextBrowser *text = nullptr;
  for (QTextBrowser *one : driver.window().findChildren<QTextBrowser *>())
    if (one->accessibleName() == "What happened")
      text = one;
  QTextCursor link = text->document()->find("ebx");
  Q_EMIT text->anchorClicked(link.charFormat().anchorHref());
  driver.waitUntil([&] { return selectedOpcode(driver) == "MOV32rm"; });
  CHECK(driver.window().session().highlight().contains(views::findThing("%1", driver.cursor())));
}

TEST_CASE("the interference graph is drawn round the range on request") {
  WindowDriver driver;
  openAt(driver, "spill-across-call.c", X86, "reg.spill");
  clickMode(driver, "Interference");
  // Of the eight values that are loaded, each is live beside the last. So is the call's result.
  const QStringList painted = driver.painted(View::Registers);
  for (const char *text : {"a", "b", "c", "d", "e", "f", "h", "i", "%11", "ebx"})
    CHECK(painted.contains(text));
  CHECK(!painted.contains("p"));

  const QString dot = scratch("ring.dot");
  REQUIRE(cglens(QStringList{"export", input("spill-across-call.c"), "--at", "reg.spill", "--view",
                             "registers", "--mode", "interference", "-o", dot, "--"} +
                 X86)
              .status == 0);
  CHECK(readFile(dot).count("n0 -> ") == 8);
  checkRefused({"export", input("spill-across-call.c"), "--at", "end", "--view", "registers",
                "--mode", "ring", "-o", dot},
               {"columns, interference, ranking"});
}

TEST_CASE("the ranking leads from the hottest reload to its spill") {
  WindowDriver driver;
  driver.openAtEnd(input("spill-hot-loop-aarch64.c"));
  driver.trigger("Registers: ranking");
  const std::vector<views::Row> &rows = driver.rows(View::Registers);
  CHECK(rows.at(0).line.text.contains(
      "26 spills and 28 reloads; 16 spills and 26 reloads are in loops"));
  CHECK(rows.at(1).line.text.startsWith("reload"));
  driver.doubleClick(View::Registers, rows.at(1).line.thing.value_or(views::Thing()));
  CHECK(driver.cursor().step().kind() == "reg.spill");
  CHECK(driver.paneText("What happened").contains("No register of gpr64"));
}

TEST_CASE("the frame shows a shared slot, and selecting it lights its accesses") {
  WindowDriver driver;
  openAt(driver, "frame-shared-slot.c", X86, "frame.replace");
  const QString painted = driver.painted(View::Frame).join(' ').simplified();
  for (const char *text : {"SP-312", "big, a, b", "300 B", "SP-344", "return address", "padding"})
    CHECK(painted.contains(text));

  driver.click(View::Frame, views::FrameSlot{0});
  QStringList lit;
  for (const views::Row &row : driver.rows(View::Listing))
    if (row.line.thing && driver.window().session().highlight().contains(*row.line.thing))
      lit << row.line.opcode;
  CHECK(lit == QStringList{"LEA64r", "LEA64r", "LEA64r"});
  CHECK(driver.paneText("Selection").contains("big, a and b"));
}

TEST_CASE("the frame says where each argument of a call travels") {
  WindowDriver driver;
  openAt(driver, "frame-arguments-riscv.c", {}, "frame.prologue");
  QStringList lines;
  for (const views::Row &row : driver.rows(View::Frame))
    lines << row.line.text.simplified();
  for (const char *line :
       {"argument 1 a0 &buf", "argument 8 a7 7", "argument 9 stack+0 a", "argument 10 stack+8 b",
        "outgoing arguments 16 B", "ra return address 8 B"})
    CHECK(lines.contains(line));
}

TEST_CASE("a trace from before decisions and frames says that it lacks them") {
  const QString path = input("format-1-allocation.cgtrace");
  for (const char *view : {"frame", "registers"})
    CHECK(cglensJson({"show", path, "--at", "reg.evict", "--view", view})["notice"]
              .toString()
              .contains("earlier cglens"));
}

TEST_CASE("text is found in the charts of cycles and of coverage") {
  WindowDriver driver;
  const auto [name, step, title, text] = GENERATE(table<QString, QString, QString, QString>(
      {{"misched-hide-load-latency-cortex-a55.ll", "machine-scheduler/sched.pick,4", "Cycles",
        "LDR"},
       {"dbg-dropped-by-isel-load-fold.c", "end", "Coverage", "x86-isel"}}));
  driver.window().open({example(name)}, step);
  driver.settle();
  driver.trigger(title);
  views::Canvas &canvas = driver.window().workspace().activePane().canvas();
  canvas.seek(text);
  CHECK(canvas.seekStatus().contains(" of "));
}

} // namespace cglens::test
