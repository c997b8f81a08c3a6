// Variables, coverage and blame in the real window.
#include "tests/support/window_driver.h"

#include "app/window/variables/variable_table.h"
#include "views/variables/coverage/coverage_chart.h"
#include "views/variables/ranges/lanes.h"

#include <QTest>
#include <QTreeView>

namespace cglens::test {
namespace {

using views::View;

const views::Lane &laneOf(WindowDriver &driver, const QString &name) {
  const auto *lanes = dynamic_cast<const views::Lanes *>(
      driver.window().workspace().secondPane().canvas().picture());
  REQUIRE(lanes != nullptr);
  for (const views::LaneGroup &group : lanes->groups())
    if (const auto lane = std::ranges::find(group.lanes, name, &views::Lane::title);
        lane != group.lanes.end())
      return *lane;
  throw std::runtime_error("no such lane");
}

void clickAt(WindowDriver &driver, QPointF point) {
  views::Canvas &canvas = driver.window().workspace().secondPane().canvas();
  QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, canvas.toViewport(point).toPoint());
  driver.settle();
}

} // namespace

TEST_CASE("the window draws what each example of debug info says") {
  const auto [name, drawn] = GENERATE(table<const char *, QStringList>({
      {"dbg-dropped-by-isel-load-fold.c", {"loaded", "no location"}},
      {"dbg-dropped-by-machine-combiner.c", {"product", "no location"}},
      {"dbg-identical-values-coalesced.c", {"state", "constant 1", "scope ends"}},
      {"dbg-inlined-variable.c",
       {"report, inlined at line 12", "report, inlined at line 13", "[0x0, 0x6)", "[0xb, 0xe)",
        "[0x6, 0xb)", "[0xe, 0x18)"}},
      {"dbg-range-block-end.c", {"level", "constant 5", "[0x4, 0xa)"}},
      {"dbg-range-later-dbg-value.c", {"constant 1", "[0x1, 0x6)", "constant 2", "[0x6, 0x12)"}},
      {"dbg-struct-fragments.c",
       {"bits 0–63", "bits 64–127", "[0x7, 0xb)", "[0xb, 0x10)", "[0x10, 0x14)", "[0x14, 0x15)"}},
  }));
  WindowDriver driver;
  driver.open(example(name));
  driver.press("End");
  driver.press("6");
  const QStringList painted = driver.painted(View::Variables);
  for (const QString &text : drawn) {
    INFO(name << ": " << text.toStdString());
    CHECK(painted.contains(text));
  }
}

TEST_CASE("one click says where a variable was lost, and one key goes there") {
  WindowDriver driver;
  driver.open(example("dbg-dropped-by-machine-combiner.c"));
  driver.press("End");
  driver.press("6");
  driver.click(View::Variables, laneOf(driver, "product").thing);
  CHECK(driver.paneText("Selection").contains("is folded with ADDWrr"));
  driver.press("L");
  CHECK(driver.cursor().pass().name == "machine-combiner");
  CHECK(driver.window().workspace().secondPane().view() == View::Variables);
}

TEST_CASE("the end of a range leads to its cause, and the calculator steps from there") {
  WindowDriver driver;
  driver.open(example("dbg-range-register-clobber.c"));
  driver.press("End");
  driver.press("6");
  const views::Bar bar = laneOf(driver, "value").bars.front();
  const auto *lanes = static_cast<const views::Lanes *>(
      driver.window().workspace().secondPane().canvas().picture());
  clickAt(driver, {lanes->rectOf(trace::VariableId(0)).value_or(QRectF()).center().x(),
                   lanes->rowRect(bar.lastRow).center().y()});
  CHECK(driver.paneText("Selection").contains("@consume"));
  CHECK(driver.paneText("Selection").contains("value: call clobbers $eax"));
  driver.press("[");
  CHECK(driver.paneText("Selection").contains("RAX\nvalue"));
  driver.press("]");
  CHECK(driver.paneText("Selection").contains("No range is open"));
}

TEST_CASE("a click on a drop in coverage goes to its step") {
  WindowDriver driver;
  driver.open(example("dbg-dropped-by-isel-load-fold.c"));
  driver.press("8");
  const auto *chart = dynamic_cast<const views::CoverageChart *>(
      driver.window().workspace().secondPane().canvas().picture());
  REQUIRE(chart != nullptr);
  const views::Series &all = chart->series().front();
  CHECK(all.shares.front() > all.shares.back());
  clickAt(driver, chart->placeOf(all, all.drops.at(0)));
  CHECK(driver.cursor().step().kind() == "dag.rewrite");
  CHECK(driver.painted(View::Coverage).contains("0% loaded"));
}

TEST_CASE("the table of all variables puts the greatest loss first, and leads to it") {
  WindowDriver driver;
  driver.open(example("dbg-dropped-by-machine-combiner.c"));
  driver.press("Ctrl+L");
  auto *table = driver.window().findChild<app::VariableTable *>();
  REQUIRE(table != nullptr);
  driver.waitUntil([&] { return table->isComplete(); });
  auto *tree = table->findChild<QTreeView *>();
  CHECK(tree->model()->rowCount() == 4);
  CHECK(tree->model()->index(0, 0).data().toString() == "product");
  CHECK(tree->model()->index(0, 6).data().toString() == "machine-combiner");
  auto *filter = table->findChild<QLineEdit *>();
  QTest::keyClicks(filter, "Product");
  QTest::keyClick(filter, Qt::Key_Return);
  driver.settle();
  CHECK(driver.cursor().pass().name == "machine-combiner");
  CHECK(!table->isVisible());
  driver.press("Ctrl+L");
  CHECK((table->isVisible() && filter->text() == "Product"));
}

TEST_CASE("a variable that is chosen from the table is scrolled into view, down and across") {
  QByteArray source = "void use(int);\nvoid f(int *p";
  for (int index = 0; index < 12; ++index)
    source += ", int a" + QByteArray::number(index);
  source += ") {\n";
  for (int index = 0; index < 40; ++index)
    source += QString("  { int v%1 = p[%1]; use(v%1); }\n").arg(index).toUtf8();
  WindowDriver driver;
  driver.open(writeFile("scopes.c", source + "}\n"), {"-O1", "-g"});
  driver.press("Ctrl+L");
  auto *table = driver.window().findChild<app::VariableTable *>();
  driver.waitUntil([&] { return table->isComplete(); });
  auto *filter = table->findChild<QLineEdit *>();
  QTest::keyClicks(filter, "v37");
  QTest::keyClick(filter, Qt::Key_Return);
  driver.settle();
  const views::Canvas &canvas = driver.window().workspace().secondPane().canvas();
  const auto lane = canvas.picture()->rectOf(laneOf(driver, "v37").thing);
  CHECK((lane && canvas.visibleRect().contains(*lane)));

  // Back to a lane that now lies under the listing.
  const double top = canvas.visibleRect().top();
  driver.window().session().select(laneOf(driver, "a6").thing);
  driver.settle();
  const QRectF first = canvas.picture()->rectOf(laneOf(driver, "a6").thing).value_or(QRectF());
  CHECK(canvas.picture()->hitAt({first.center().x(), top + 30}, canvas.visibleRect()).thing ==
        laneOf(driver, "a6").thing);
  CHECK(canvas.visibleRect().top() == top);
}

} // namespace cglens::test
