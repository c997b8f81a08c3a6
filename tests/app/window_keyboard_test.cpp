// The window without a mouse, and what it remembers.
#include "engine/replay/navigation.h"
#include "tests/support/window_driver.h"
#include "views/thing_names.h"
#include <QApplication>
#include <QListWidget>
#include <QMenuBar>
#include <QSettings>
#include <QSplitter>
#include <QTest>

namespace cglens::test {

namespace {

QString selected(WindowDriver &driver) {
  const auto &thing = driver.window().session().selection();
  return thing ? views::nameOf(*thing, driver.cursor()) : QString();
}

/// As the window system would: to whatever has the focus.
void type(WindowDriver &driver, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
  QTest::keyClick(driver.window().windowHandle(), key, modifiers);
  driver.settle();
}

} // namespace

TEST_CASE("the window selects a unit and goes to its pick by keys alone") {
  WindowDriver driver;
  driver.window().open({example("misched-hide-load-latency-cortex-a55.ll")},
                       "machine-scheduler/sched.region");
  driver.settle();
  driver.press("3");
  for (int count = 0; count < 3; ++count)
    type(driver, Qt::Key_Down);
  type(driver, Qt::Key_Up);
  type(driver, Qt::Key_Return);
  CHECK(selected(driver) == "SU(1)");
  driver.press("S");
  driver.answer("bb.0:LDRWui");
  CHECK(selected(driver) == "bb.0:LDRWui");
  driver.press("Y");
  CHECK(driver.cursor().step().kind() == "sched.pick");
  driver.press("S");
  driver.answer("bb.9");
  CHECK(driver.window().banner().text().contains("bb.9"));
}

TEST_CASE("the window's F6 visits every pane") {
  WindowDriver driver;
  driver.open(example("dbg-range-register-clobber.c"));
  driver.press("]");
  driver.press("Shift+B");
  QList<QFrame *> panes = driver.window().workspace().findChildren<QFrame *>();
  panes.removeIf([](const QFrame *frame) { return frame->property("role") != "pane"; });
  std::set<const QWidget *> visited;
  for (qsizetype count = 0; count < panes.size(); ++count) {
    driver.press("F6");
    for (const QFrame *pane : panes)
      if (pane->isAncestorOf(QApplication::focusWidget()))
        visited.insert(pane);
  }
  CHECK(visited.size() == 6);
}

TEST_CASE("the lower pane takes only the room that it needs, and starts afresh on another file") {
  WindowDriver driver;
  app::Workspace &workspace = driver.window().workspace();
  driver.open(example("dbg-dropped-by-isel-load-fold.c"));
  driver.press("6");
  CHECK(workspace.secondPane().height() < workspace.firstPane().height());
  driver.open(example("spill-after-eviction-x86.ll"));
  CHECK(workspace.secondPane().view() == views::View::Listing);
  driver.stepTo("reg.assign");
  REQUIRE(workspace.secondPane().view() == views::View::Registers);
  CHECK(workspace.secondPane().height() > workspace.firstPane().height());
}

TEST_CASE("the window's menus and lists have room on a laptop's screen") {
  WindowDriver driver;
  driver.open(example("pipeline-fir-hexagon.c"));
  driver.window().resize(1366, 768);
  driver.settle();
  for (const QAction *title : driver.window().menuBar()->actions()) {
    INFO(title->text().toStdString());
    QMenu *menu = title->menu();
    menu->ensurePolished();
    // One that is too long for the screen is given a second column.
    CHECK(menu->actionGeometry(menu->actions().back()).left() ==
          menu->actionGeometry(menu->actions().front()).left());
    CHECK(menu->sizeHint().height() < 740);
  }
  driver.stepTo("pipeline.schedule");
  driver.window().findChild<QAction *>("List remarks")->trigger();
  driver.window().session().select(views::findThing("SU(5)", driver.cursor()));
  driver.settle();
  QTest::qWait(0);
  CHECK(driver.window().findChild<QListWidget *>("debugger list")->height() > 120);
}

TEST_CASE("the window remembers its size and its panes") {
  const auto columnsOf = [](app::MainWindow &window) {
    return window.findChild<QSplitter *>("columns");
  };
  QList<int> first;
  QList<int> chosen;
  {
    WindowDriver driver;
    driver.open(example("spill-across-call-x86.ll"));
    driver.window().resize(1366, 700);
    driver.settle();
    first = columnsOf(driver.window())->sizes();
    QSplitterHandle *handle = columnsOf(driver.window())->handle(1);
    QTest::mousePress(handle, Qt::LeftButton, {}, {2, 50});
    QTest::mouseMove(handle, {-150, 50});
    QTest::mouseRelease(handle, Qt::LeftButton, {}, {2, 50});
    chosen = columnsOf(driver.window())->sizes();
    REQUIRE(chosen != first);
    driver.window().close();
  }
  app::MainWindow window;
  window.show();
  window.open({input("format-1.cgtrace")});
  REQUIRE(QTest::qWaitForWindowActive(&window));
  CHECK(window.size() == QSize(1366, 700));
  CHECK(columnsOf(window)->sizes() == chosen);
  window.findChild<QAction *>("Reset the panes")->trigger();
  CHECK(std::abs(columnsOf(window)->sizes()[0] - first[0]) <= 2);
  QSettings().clear();
}

TEST_CASE("the sizes of panes that release 1 saved still hold") {
  // It had three columns, and three panes at the side.
  for (const auto &[name, orientation] :
       {std::pair{"columns", Qt::Horizontal}, {"side", Qt::Vertical}}) {
    QSplitter former(orientation);
    for (int part = 0; part < 3; ++part)
      former.addWidget(new QWidget);
    former.resize(1480, 800);
    former.setSizes({3000, 5000, 2000});
    QSettings().setValue(QString("panes/") + name, former.saveState());
  }
  WindowDriver driver;
  driver.open(example("spill-across-call-x86.ll"));
  driver.press("]");
  QTest::qWait(0);
  const QList<int> columns = driver.window().findChild<QSplitter *>("columns")->sizes();
  CHECK(columns.at(0) == Approx(0.6 * columns.at(1)).epsilon(0.03));
  const QList<int> side = driver.window().findChild<QSplitter *>("side")->sizes();
  CHECK(side.at(0) == Approx(0.6 * side.at(1)).epsilon(0.03));
  QSettings().clear();
}

} // namespace cglens::test
