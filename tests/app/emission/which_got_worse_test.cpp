// The table of functions, and the way from two runs' figures to the step that parted them.
#include "tests/support/window_driver.h"

#include "app/window/debugging/compare_window.h"
#include "app/window/emission/function_dialog.h"
#include "app/window/files/flags_dialog.h"

namespace cglens::test {
namespace {

using views::View;

/// Only `wide` changes with BMI, and only `count` with POPCNT.
QString module() {
  return writeFile("three.c", "int same(int a) { return a + 1; }\n"
                              "int wide(int a, int b) { return a & ~b; }\n"
                              "int count(unsigned a) { return __builtin_popcount(a); }\n");
}

std::vector<const views::Sheet *> sheetsOf(const app::CompareWindow &window) {
  std::vector<const views::Sheet *> sheets;
  for (views::ScenePane *pane : window.findChildren<views::ScenePane *>())
    sheets.push_back(dynamic_cast<const views::Sheet *>(pane->canvas().picture()));
  return sheets;
}

void settle(WindowDriver &driver, const app::CompareWindow &window) {
  driver.waitUntil([&] {
    return window.isReady() && !views::Worker::anyIsBusy() &&
           std::ranges::all_of(window.findChildren<views::ScenePane *>(),
                               &views::ScenePane::isCurrent);
  });
}

} // namespace

TEST_CASE("diff --stats has the greatest change first, and each side as stats gives it") {
  const QString path = module();
  const QJsonValue answer = cglensJson({"diff", path, path, "--stats", "--flags-b=-mpopcnt -mbmi",
                                        "--", "--target=x86_64-linux-gnu", "-O2"},
                                       1);
  CHECK(column(answer["functions"], "name") == QStringList{"count", "wide", "same"});
  CHECK(answer["functions"][0]["b"]["instructions"] == 2);
  CHECK(answer["functions"][0]["a"] ==
        cglensJson({"stats", path, "--function", "count", "--", "--target=x86_64-linux-gnu",
                    "-O2"})["functions"][0]);
  CHECK(cglens({"diff", path, path, "--stats"}).status == 0);

  const QJsonValue fewer =
      cglensJson({"diff", path, writeFile("one.c", "int same(int a) { return a + 1; }"), "--stats",
                  "--", "-O2"},
                 1);
  CHECK(fewer["functions"][0]["b"].isNull());
  checkRefused({"diff", path, path, "--stats", "--all"}, {"only one"});
}

TEST_CASE("the difference that lasts is not one that a later pass undoes") {
  // The runs part at once, in an add that nothing uses. Only the sink shows in the assembly.
  const QString path = example("critical-edge-machine-sink-x86.ll");
  QByteArray text = readFile(path);
  const qsizetype body = text.indexOf('\n', text.indexOf("entry:"));
  const QString other = writeFile("dead.ll", text.insert(body, "\n  %unused = add i32 1, 2"));
  const QStringList words =
      QStringList{"diff", path, other, "--flags-b=-disable-machine-sink", "--"} + runFlags(path);
  CHECK(cglensJson(words, 1)["first"]["pass"] == "");
  const QJsonValue lasting = cglensJson(QStringList{"diff", "--lasting"} + words.mid(1), 1);
  CHECK(lasting["first"]["pass"] == "machine-sink");
  CHECK(cglens(QStringList{"diff", path, other, "--lasting", "--"} + runFlags(path)).status == 0);
}

TEST_CASE("the window leads from the table of two runs to the assemblies, and then to the step") {
  WindowDriver driver;
  driver.openAtEnd(module(), {"--target=x86_64-linux-gnu", "-O2"});
  driver.press("Ctrl+D");
  driver.window().findChild<QLineEdit *>("flags")->setText("-mpopcnt -mbmi");
  driver.window().findChild<app::FlagsDialog *>()->accept();
  auto *both = driver.window().findChild<app::CompareWindow *>();
  settle(driver, *both);
  CHECK(both->session(true).cursor()->timeline().info().name == "count");

  auto *table = both->findChild<app::FunctionTable *>();
  const QModelIndex second = table->model()->index(1, 0);
  REQUIRE(second.data() == "wide");
  QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(second).center());
  settle(driver, *both);
  const std::vector<const views::Sheet *> sheets = sheetsOf(*both);
  CHECK(sheets.at(0)->rows().size() == sheets.at(1)->rows().size());
  QStringList marked;
  for (const views::Sheet *sheet : sheets)
    for (const views::Row &row : sheet->rows().all())
      if (row.line.mark != views::Mark::None)
        marked << row.line.text.section(' ', 0, 0);
  marked.sort();
  CHECK(marked == QStringList{"andl", "andnl", "movl", "notl"});

  pressIn(*both, "Y");
  settle(driver, *both);
  CHECK(both->session(false).cursor()->pass().name == "x86-isel");
  CHECK(both->verdict().contains("ANDN32rr"));
}

TEST_CASE("the table of one run sorts, opens a function, and compares two") {
  WindowDriver driver;
  driver.openAtEnd(module(), {"--target=x86_64-linux-gnu", "-O2"});
  driver.press("T");
  auto *table = driver.window().findChild<app::FunctionTable *>();
  REQUIRE(table->model()->index(0, 0).data() == "count");
  table->sortByColumn(2, Qt::AscendingOrder);
  CHECK(table->model()->index(0, 0).data() == "same");
  Q_EMIT table->activated(table->model()->index(1, 0));
  driver.settle();
  CHECK(driver.cursor().timeline().info().name == "wide");
  CHECK(driver.window().workspace().secondPane().view() == View::Assembly);

  driver.press("T");
  table = driver.window().findChild<app::FunctionTable *>();
  for (const int row : {1, 2})
    table->selectionModel()->select(table->model()->index(row, 0),
                                    QItemSelectionModel::Select | QItemSelectionModel::Rows);
  driver.click(driver.window().findChild<app::FunctionDialog *>()->findChild<QPushButton *>());
  auto *both = driver.window().findChild<app::CompareWindow *>();
  settle(driver, *both);
  CHECK(both->session(true).cursor()->timeline().info().name == "wide");
  CHECK(both->session(false).cursor()->timeline().info().name == "same");
  CHECK(both->verdict().contains("differ in"));
}

} // namespace cglens::test
