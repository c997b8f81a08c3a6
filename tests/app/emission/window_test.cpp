// The source beside the assembly, in the real window.
#include "tests/support/window_driver.h"

#include "views/panes/search_line.h"

#include <QClipboard>
#include <QScrollBar>

namespace cglens::test {
namespace {

using views::Row;
using views::SourceLine;
using views::View;

QString twoFunctions() {
  return writeFile("two.c", "int scale(int a, int b) {\n"
                            "  int product = a * b;\n"
                            "  return product ^ 99;\n"
                            "}\n"
                            "int other(int a) {\n"
                            "  return a - 5;\n"
                            "}\n");
}

const Row &rowWith(WindowDriver &driver, const QString &text) {
  const std::vector<Row> &rows = driver.rows(View::Assembly);
  const auto row =
      std::ranges::find_if(rows, [&](const Row &one) { return one.line.text.contains(text); });
  REQUIRE(row != rows.end());
  return *row;
}

} // namespace

TEST_CASE(
    "a file opens on its source beside its assembly, and a click on either lights the other") {
  WindowDriver driver;
  driver.openAtEnd(twoFunctions(),
                   QStringList{"--target=x86_64-linux-gnu", "-O2"} << GENERATE("-g", "-w"));
  const views::Session &session = driver.window().session();
  CHECK(driver.window().workspace().orientation() == Qt::Horizontal);
  const views::Thing multiply = rowWith(driver, "imull").line.thing.value_or(views::Thing());
  const views::Thing mask = rowWith(driver, "xorl").line.thing.value_or(views::Thing());
  CHECK(rowWith(driver, "imull").wash == driver.rows(View::Source).at(1).wash);
  CHECK(rowWith(driver, "xorl").wash == driver.rows(View::Source).at(2).wash);
  CHECK(rowWith(driver, "imull").wash != rowWith(driver, "xorl").wash);

  driver.click(View::Assembly, mask);
  CHECK(session.highlight().contains(SourceLine{3}));
  driver.click(View::Source, SourceLine{2});
  CHECK(session.highlight().contains(multiply));
  CHECK(!session.highlight().contains(mask));

  // The line is followed into the passes.
  driver.window().session().goTo(
      replay::findStep(driver.cursor().timeline(), "after:finalize-isel"));
  driver.settle();
  CHECK(driver.isInSight(View::Listing, multiply));
  CHECK(driver.isInSight(View::Cfg, multiply));

  driver.press("End");
  driver.click(View::Source, SourceLine{6});
  driver.waitUntil([&] { return driver.cursor().timeline().info().name == "other"; });
  driver.settle();
  CHECK(session.highlight().contains(rowWith(driver, "-5(").line.thing.value_or(views::Thing())));
}

TEST_CASE("a sentence gives a register's name in assembly beside LLVM's") {
  WindowDriver driver;
  driver.window().open({twoFunctions(), {"--target=riscv64-linux-gnu", "-O2"}}, "reg.assign");
  driver.settle();
  CHECK(driver.paneText("What happened").contains(QRegularExpression(R"(\$x1([01]) \(a\1\))")));
}

TEST_CASE("the assembly can be searched, and copied as it was emitted") {
  WindowDriver driver;
  const QString path = input("spill-hot-loop-aarch64.c");
  driver.openAtEnd(path);
  const QString emitted = run("clang-22", runFlags(path) + QStringList{path, "-o", "-"}).out;
  views::ScenePane &pane = driver.window().workspace().secondPane();
  driver.press("9");
  driver.press("Ctrl+F");
  QTest::keyClicks(&pane.searchLine(), "RET");
  CHECK(pane.canvas().seekStatus() == "1 of 1");
  CHECK(
      driver.isInSight(View::Assembly, rowWith(driver, "ret").line.thing.value_or(views::Thing())));
  pane.searchLine().setText("reload");
  CHECK(pane.canvas().seekStatus().endsWith(QString(" of %1").arg(emitted.count("Reload"))));
  driver.press("Esc");
  CHECK(pane.searchLine().isHidden());

  driver.press("Ctrl+C");
  const QStringList all = QGuiApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
  CHECK(all.size() > 150);
  CHECK(std::ranges::all_of(
      all, [&](const QString &line) { return emitted.contains('\n' + line + '\n'); }));

  pane.canvas().verticalScrollBar()->setValue(0);
  QWidget *viewport = pane.canvas().viewport();
  QTest::mousePress(viewport, Qt::LeftButton, {}, {90, 50});
  QTest::mouseMove(viewport, {90, 86});
  QTest::mouseRelease(viewport, Qt::LeftButton, {}, {90, 86});
  driver.press("Ctrl+C");
  CHECK(QGuiApplication::clipboard()->text() == all.mid(1, 3).join('\n') + '\n');
}

} // namespace cglens::test
