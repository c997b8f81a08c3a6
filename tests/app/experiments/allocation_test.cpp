// The allocation lab, in the real window.
#include "app/window/experiments/allocation_window.h"
#include "tests/support/window_driver.h"
#include "views/registers/lab/ring_picture.h"
#include "views/thing_names.h"

#include <QListWidget>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

namespace cglens::test {

namespace {

class AllocationDriver {
public:
  explicit AllocationDriver(const QString &lesson = "10-colouring-and-spilling") {
    main_.open(writeFile("lab.cgtrace", readFile(":/lessons/" + lesson + ".cgtrace")));
    main_.press("Ctrl+Alt+K");
    main_.waitUntil(
        [&] { return (window_ = main_.window().findChild<app::AllocationWindow *>()) != nullptr; });
    REQUIRE(QTest::qWaitForWindowExposed(window_));
  }

  WindowDriver &main() { return main_; }
  app::AllocationWindow &window() { return *window_; }
  views::AllocationModel &model() { return window_->model(); }
  const views::RingPicture &ring() {
    return dynamic_cast<const views::RingPicture &>(*window_->graphCanvas().picture());
  }

  void select(const QString &range) {
    clickOn(window_->graphCanvas(), views::findThing(range, model().cursor()));
  }
  void colour(const QString &range, const QString &reg) {
    select(range);
    auto *palette = window_->findChild<QListWidget *>();
    QTest::mouseClick(
        palette->viewport(), Qt::LeftButton, {},
        palette->visualItemRect(palette->findItems(reg, Qt::MatchExactly).at(0)).center());
  }
  void showRow(int row) {
    auto *table = window_->findChild<QTreeWidget *>();
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                      table->visualItemRect(table->topLevelItem(row)).center());
    main_.waitUntil([&] { return static_cast<int>(model().run()) == row; });
  }
  QString row(int index) {
    QStringList cells;
    for (int column = 0; column < 5; ++column)
      cells << window_->findChild<QTreeWidget *>()->topLevelItem(index)->text(column);
    return cells.join('|');
  }
  /// Each as "%0 %1", sorted.
  QStringList edges(bool clashing) {
    QStringList all;
    for (const views::Chord &chord : ring().chords())
      if (chord.clashes || !clashing)
        all << ring().discs()[chord.one].label + " " + ring().discs()[chord.other].label;
    all.sort();
    return all;
  }

private:
  WindowDriver main_;
  app::AllocationWindow *window_ = nullptr;
};

} // namespace

// p, a, b, c, d and the sum of resources/lessons/colours.c are %0 to %5.
TEST_CASE("a graph is coloured by hand, a clash shows its edge, and the attempt is saved") {
  AllocationDriver lab;
  CHECK(lab.window().windowTitle().startsWith("Experiment"));
  CHECK(lab.edges(false) == QStringList{"%0 %1", "%0 %2", "%0 %3", "%0 %4", "%0 %5", "%1 %2",
                                        "%1 %3", "%1 %4", "%2 %3"});
  lab.colour("%0", "a0");
  lab.colour("%2", "a1");
  lab.colour("%3", "a1");
  CHECK(lab.edges(true) == QStringList{"%2 %3"});
  CHECK(lab.window().sentence() ==
        "%3 (c) cannot have a1: it is live together with %2 (b), which has it.");
  CHECK(lab.model().progress().colouring.openCount() == 4);
  pressIn(lab.window(), "3");
  CHECK(lab.edges(true).isEmpty());
  lab.select("%1");
  for (const char *key : {"S", "2", "2"})
    pressIn(lab.window(), key);
  CHECK(lab.row(0) == "By hand|1|1|1|2");

  pressIn(lab.window(), "Ctrl+S");
  lab.main().answer(scratch("mine.cgattempt"));
  pressIn(lab.window(), "Ctrl+Z");
  CHECK(lab.row(0).startsWith("By hand…"));
  lab.window().findChild<QSpinBox *>()->setValue(2);
  CHECK(lab.model().progress().colouring.isOpen(3)); // It had the third.
  const auto open = [&](const QString &path) {
    pressIn(lab.window(), "Ctrl+O");
    lab.main().answer(path);
    return lab.window().banner().text();
  };
  CHECK(open(writeFile("bad.cgattempt",
                       readFile(scratch("mine.cgattempt")).replace("\"place\": 2", "\"place\": 1")))
            .contains("its move 3 clashes"));
  CHECK(lab.model().rules().registers == 2);
  for (const QString &path : {scratch("mine.cgattempt"), input("format-1-colouring.cgattempt")}) {
    CHECK(open(path) == "");
    CHECK((lab.model().rules().registers == 3 && lab.row(0) == "By hand|1|1|1|2"));
  }
}

TEST_CASE("the two algorithms are stepped through, and held against LLVM") {
  AllocationDriver lab;
  // clang's assembly has one spill and one reload. Linear scan spills p, which ends last.
  CHECK(lab.row(1) == "Chaitin-Briggs|1|1|1|2");
  CHECK(lab.row(2) == "Linear scan|1|1|7|8");
  CHECK(lab.row(3) == "LLVM, k = 3|1|1|1|2");
  lab.showRow(1);
  pressIn(lab.window(), "Right");
  CHECK(lab.window().sentence().startsWith(
      "It has 2 neighbours left in the graph and may use 3 registers"));
  CHECK(lab.ring().discs()[4].state == views::Disc::State::Stacked);
  pressIn(lab.window(), "End");
  CHECK(lab.model().position() == 12);
  pressIn(lab.window(), "Left");
  CHECK(lab.model().progress().colouring.openCount() == 1);

  lab.showRow(2);
  for (int count = 0; count < 4; ++count)
    pressIn(lab.window(), "Right");
  CHECK(lab.window().sentence().contains("%0 (p) ends later, so it gives its own up"));
  lab.showRow(3);
  lab.select("%1");
  CHECK(lab.window().sentence() == "LLVM spills it.");
  pressIn(lab.window(), "Ctrl+E");
  lab.main().answer(scratch("graph.svg"));
  CHECK(textOfXml(readFile(scratch("graph.svg"))).contains("Experiment"));
}

TEST_CASE("a value that lives across a call may not have a register that the call overwrites") {
  AllocationDriver lab("11-calls-and-the-stack-frame");
  lab.colour("%0", "a1");
  CHECK(lab.window().sentence().contains("it is live across PseudoCALL"));
  lab.colour("%0", "s0");
  CHECK(lab.model().progress().colouring.choiceOf(0) != nullptr);
}

} // namespace cglens::test
