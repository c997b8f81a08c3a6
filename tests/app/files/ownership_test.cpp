// A picture belongs to its timeline, and an open trace to its open file.
#include "app/window/variables/variable_table.h"
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"

#include <QApplication>
#include <QComboBox>
#include <QPointer>
#include <QTest>
#include <QTreeView>

namespace cglens::test {

TEST_CASE("a click on the picture of the last function selects nothing in the new one") {
  WindowDriver driver;
  driver.open(writeFile("two.c", "int g(int); int big(int a) { while (a > 3) a = g(a) * g(a + 1); "
                                 "return a; } void small(void) {}"),
              {"-O2"});
  driver.press("End");
  driver.press("1");
  views::Session &session = driver.window().session();
  const replay::State &state = driver.cursor().state();
  const trace::BlockId block = state.layout(state.level).back();
  views::Canvas &canvas = driver.window().workspace().firstPane().canvas();
  clickOn(canvas, block);
  REQUIRE(session.selection());

  session.openFunction(
      std::make_shared<replay::Timeline>(session.sharedTrace(), trace::FunctionId(1)), {});
  const QPointF spot =
      canvas.toViewport(canvas.picture()->rectOf(block).value_or(QRectF()).center());
  // Sent, not simulated, so that no event loop runs in between.
  for (const QEvent::Type type :
       {QEvent::MouseButtonPress, QEvent::MouseButtonRelease, QEvent::MouseButtonDblClick}) {
    QMouseEvent event(type, spot, spot, Qt::LeftButton, Qt::LeftButton, {});
    QApplication::sendEvent(canvas.viewport(), &event);
  }
  CHECK(!session.selection());
  driver.press("Home");
  driver.click(views::View::Cfg, trace::BlockId(0));
  CHECK(session.selection());
}

TEST_CASE("an open trace outlives its file") {
  const bool deleted = GENERATE(true, false);
  const QString name = deleted ? "deleted.cgtrace" : "replaced.cgtrace";
  const QString path = recordAs(name, example("dbg-inlined-variable.c"));
  WindowDriver driver;
  driver.open(path);
  driver.press("B");
  if (deleted)
    QFile::remove(path);
  else
    recordAs(name, example("spill-across-call-x86.ll"));

  driver.press("Ctrl+L");
  auto *table = driver.window().findChild<app::VariableTable *>();
  const QAbstractItemModel &rows = *table->findChild<QTreeView *>()->model();
  driver.waitUntil([&] {
    return rows.rowCount() == std::ssize(driver.cursor().timeline().function().variables);
  });
  table->close();

  driver.press("Ctrl+S");
  CHECK(driver.window().banner().text().contains("deleted or replaced"));
  CHECK((deleted ? !QFileInfo::exists(path) : openTrace(path)->notes().empty()));
  driver.trigger("Save the trace as…");
  driver.answer(scratch("rescued-" + name));
  const auto rescued = openTrace(scratch("rescued-" + name));
  CHECK(rescued->input().contents == readFile(example("dbg-inlined-variable.c")).toStdString());
  CHECK(rescued->notes().size() == 1);
}

TEST_CASE("a window can close while a target is being typed into its flags dialog") {
  QPointer<QComboBox> target;
  {
    WindowDriver driver;
    driver.open(example("spill-across-call-x86.ll"));
    driver.press("Ctrl+R");
    target = driver.window().findChild<QComboBox *>("target");
    target->setFocus();
    driver.waitUntil([&] { return target->hasFocus(); });
    QTest::keyClicks(target, "x");
  }
  CHECK(target.isNull());
}

} // namespace cglens::test
