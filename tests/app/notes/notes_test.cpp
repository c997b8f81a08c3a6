// Notes, highlights and arrows, made in the real window.
#include "engine/replay/navigation.h"
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"
#include "views/thing_names.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QListWidget>
#include <QMimeData>

namespace cglens::test {

namespace {

using views::View;

constexpr auto Remark = R"(<b>why</b> x{|}"?!)";

void select(WindowDriver &driver, View view, const QString &name) {
  driver.window().workspace().showView(view);
  driver.settle();
  driver.click(view, views::findThing(name, driver.cursor()));
  REQUIRE(views::nameOf(driver.window().session().selection().value(), driver.cursor()) == name);
}

void note(WindowDriver &driver, View view, const QString &name, const QString &text) {
  select(driver, view, name);
  driver.press("A");
  driver.answer(text);
}

QString pictureText(WindowDriver &driver, const char *keys = "Ctrl+C") {
  driver.press(keys);
  return textOfXml(QGuiApplication::clipboard()->mimeData()->data("image/svg+xml"));
}

QString listed(WindowDriver &driver) {
  driver.press("Shift+B");
  const auto *list = driver.window().findChild<QListWidget *>("debugger list");
  QStringList rows;
  for (int row = 0; row < list->count(); ++row)
    rows << list->item(row)->text().replace('\n', " | ");
  return rows.join('\n');
}

void goTo(WindowDriver &driver, const char *step) {
  driver.window().session().goTo(replay::findStep(driver.cursor().timeline(), step));
  driver.settle();
}

} // namespace

TEST_CASE("a note goes on every kind of thing, is saved, and is in every format") {
  WindowDriver driver;
  driver.open(example("dbg-range-register-clobber.c"));
  note(driver, View::Cfg, "%0", "on a block");
  note(driver, View::Cfg, "%0:call#2", Remark);
  goTo(driver, "sched.build");
  note(driver, View::Schedule, "SU(1)", "on a unit");
  const trace::Unit &unit = *driver.cursor().state().schedule.units[0];
  note(driver, View::Schedule, QString("SU(%1) -> SU(0)").arg(unit.preds.at(0).unit), "on an edge");
  note(driver, View::Dag, views::nameOf(unit.nodes.back(), driver.cursor()), "on a node");
  goTo(driver, "reg.assign");
  note(driver, View::Liveness, "%0", "on a live range");
  goTo(driver, "end");
  note(driver, View::Variables, "variable value from bb.0:DBG_VALUE_LIST", "on a range");
  driver.press("Esc");
  driver.press("A");
  driver.answer("on a step");
  const QString trace = scratch("noted.cgtrace");
  driver.press("Ctrl+S");
  driver.answer(trace);

  for (const auto &[at, view, text] : {std::tuple{"0", "cfg", "on a block"},
                                       {"0", "listing", Remark},
                                       {"sched.pick,1", "schedule", "on a unit"},
                                       {"sched.pick", "cycles", "on a unit"},
                                       {"sched.pick", "schedule", "on an edge"},
                                       {"sched.glue", "dag", "on a node"},
                                       {"reg.assign", "liveness", "on a live range"},
                                       {"end", "variables", "on a range"},
                                       {"end", "cfg", "on a step"}}) {
    INFO(at << ' ' << view);
    const auto exported = [&](const QString &suffix) {
      const QString path = scratch("noted." + suffix);
      REQUIRE(cglens({"export", trace, "--at", at, "--view", view, "-o", path}).status == 0);
      return path;
    };
    CHECK(textOfXml(readFile(exported("svg"))).contains(text));
    CHECK(QString(run("pdftotext", {exported("pdf"), "-"}).out).contains(text));
    if (QStringList{"cfg", "dag", "schedule"}.contains(view))
      CHECK(textOfXml(run("dot", {"-Tsvg", exported("dot")}).out).contains(text));
  }
  WindowDriver reopened;
  reopened.open(trace);
  CHECK(pictureText(reopened).contains(Remark));
  CHECK(listed(reopened).count('\n') == 7);
}

TEST_CASE("notes, highlights and arrows are undone and redone, and follow their thing") {
  WindowDriver driver;
  driver.open(example("inserter-select-diamond-sparc.ll"));
  goTo(driver, "before:finalize-isel");
  note(driver, View::Cfg, "bb.0:SUBCCri", "first");
  driver.press("A");
  driver.answer("second");
  driver.press("K");
  driver.press("Shift+A");
  select(driver, View::Cfg, "bb.2");
  CHECK(listed(driver).count('\n') == 2);
  CHECK(listed(driver).contains("Arrow bb.0:SUBCCri"));
  for (int count = 0; count < 3; ++count)
    driver.press("Ctrl+Z");
  CHECK(listed(driver).endsWith("| bb.0:SUBCCri: first"));
  driver.press("Ctrl+Shift+Z");

  goTo(driver, "after:finalize-isel");
  CHECK(views::nameOf(driver.window().session().notes().at(0).on.value(), driver.cursor()) ==
        "bb.4:SUBCCri");
  select(driver, View::Cfg, "bb.4");
  CHECK(pictureText(driver, "C").contains("second"));
  select(driver, View::Cfg, "bb.1");
  CHECK(!pictureText(driver, "C").contains("second"));
  clickOn(driver.window().workspace().firstPane().canvas(),
          views::findThing("bb.4", driver.cursor()), Qt::ControlModifier);
  CHECK(pictureText(driver, "C").contains("second"));
}

TEST_CASE("notes carry over to a new recording, and one whose thing is gone is listed") {
  const QByteArray head = "define i32 @f(i32 %a, i32 %b) {\n";
  const QString path =
      writeFile("edited.ll", head + "%x = xor i32 %a, %b\n%y = mul i32 %x, %b\nret i32 %y\n}\n");
  {
    WindowDriver driver;
    driver.open(path, {"-mtriple=riscv32", "-mattr=+m"});
    goTo(driver, "end");
    note(driver, View::Cfg, "bb.0:XOR", "goes");
    note(driver, View::Cfg, "bb.0:MUL", "stays");
    driver.press("Ctrl+S");
    driver.answer(scratch("edited.cgtrace"));
  }
  writeFile("edited.ll",
            head + "%w = sub i32 %a, %b\n%x = or i32 %w, %a\n%y = mul i32 %x, %b\nret i32 %y\n}\n");
  REQUIRE(cglens({"record", path, "-o", scratch("edited.cgtrace"), "--", "-mtriple=riscv32",
                  "-mattr=+m"})
              .status == 0);
  for (const bool saved : {false, true}) {
    WindowDriver driver;
    saved ? driver.open(scratch("edited.cgtrace"))
          : driver.open(path, {"-mtriple=riscv32", "-mattr=+m"});
    goTo(driver, "end");
    CHECK(views::nameOf(driver.window().session().notes().at(1).on.value(), driver.cursor()) ==
          "bb.0:MUL");
    CHECK(listed(driver).startsWith("Not in this recording"));
    CHECK(listed(driver).contains("bb.0:XOR: goes"));
  }
}

TEST_CASE("two windows on one trace keep each other's notes") {
  const QString trace = recordAs("shared.cgtrace", example("inserter-select-diamond-sparc.ll"));
  WindowDriver one;
  one.open(trace);
  WindowDriver other;
  other.open(trace);
  note(one, View::Cfg, "entry", "mine");
  note(other, View::Cfg, "exit", "yours");
  CHECK(one.window().isWindowModified());
  one.press("Ctrl+S");
  other.press("Ctrl+S");
  CHECK(!one.window().isWindowModified());
  CHECK(openTrace(trace)->notes().size() == 2);
}

} // namespace cglens::test
