// Stepping and selecting in the real window.
#include "tests/support/window_driver.h"

#include "views/panes/scrubber.h"

#include <QTest>
#include <QTreeView>

namespace cglens::test {
namespace {

using views::View;

} // namespace

TEST_CASE("the window shows a call's glue chain as one unit") {
  WindowDriver driver;
  driver.open(example("sdag-call-glue-chain-x86.ll"));
  driver.stepTo("sched.build");
  CHECK(driver.paneText("What happened").contains("builds 6 units"));
  CHECK(graphOf(driver).cards.size() == 6);
  CHECK(opcodesOf(cardOf(driver, "SU(3)")) ==
        QStringList{"CopyToReg", "CopyToReg", "CALL64pcrel32", "ADJCALLSTACKUP64", "CopyFromReg"});
  CHECK(opcodesOf(cardOf(driver, "SU(5)")) == QStringList{"ADJCALLSTACKDOWN64"});
  CHECK(linksOf(driver, views::LinkStyle::Chain).contains("SU(5) SU(3) 1"));
  CHECK(driver.painted(View::Schedule).contains("CALL64pcrel32"));

  while (cardOf(driver, "SU(5)").mark != views::Mark::Picked)
    driver.stepTo("sched.pick");
  CHECK(cardOf(driver, "SU(3)").mark == views::Mark::Scheduled);
  CHECK(driver.painted(View::Schedule).count("ready") == 2);

  // A unit that is selected in the graph is selected in the listing, as its IR and as what it
  // became.
  driver.press("Ctrl+Right");
  driver.click(View::Schedule, cardOf(driver, "SU(3)").thing);
  QStringList emitted;
  for (const views::Thing &thing : driver.window().session().highlight())
    if (const auto *id = std::get_if<trace::InstructionId>(&thing))
      emitted << views::qt(driver.cursor().state()[*id].opcode);
  CHECK(emitted ==
        QStringList{"call", "COPY", "COPY", "CALL64pcrel32", "ADJCALLSTACKUP64", "COPY"});
}

TEST_CASE("the window shows a select's diamond being built and unbuilt") {
  WindowDriver driver;
  driver.click(driver.window().findChild<QWidget *>("inserter-select-diamond-sparc.ll"));
  CHECK(driver.cursor().step().kind() == "block.split");
  driver.stepTo("edge.transfer");
  CHECK(driver.paneText("What happened")
            .contains("bb.2 (37.5%) and bb.1 (62.5%) move from bb.0 to bb.4"));
  CHECK(linksOf(driver, views::LinkStyle::MovedFrom) == QStringList{"bb.0 bb.1", "bb.0 bb.2"});
  CHECK(linksOf(driver, views::LinkStyle::Moved) ==
        QStringList{"bb.4 bb.1 62.5% · from bb.0", "bb.4 bb.2 37.5% · from bb.0"});

  driver.press("Ctrl+Right");
  CHECK(driver.paneText("What happened").startsWith("Select diamond"));
  CHECK(driver.paneText("What happened").contains("3 → 5 blocks"));
  CHECK(cardOf(driver, "bb.3").lines.empty());
  CHECK(opcodesOf(cardOf(driver, "bb.4")).first() == "PHI");
  CHECK(opcodesOf(cardOf(driver, "bb.0")).contains("BCOND"));
  CHECK(driver.painted(View::Listing).filter("SELECT_CC_Int_ICC").size() == 1);
  driver.click(View::Cfg, cardOf(driver, "bb.4").thing);
  CHECK(driver.paneText("Selection").contains("split from bb.0"));

  driver.press("Shift+Left");
  CHECK(graphOf(driver).cards.size() == 3);
  CHECK(driver.painted(View::Cfg).contains("SELECT_CC_Int_ICC"));
  CHECK(driver.paneText("Selection").contains("does not exist at this step"));
}

TEST_CASE("the window shows a call ending a variable's range") {
  WindowDriver driver;
  driver.open(example("dbg-range-register-clobber.c"));
  driver.press("End");
  driver.press("6");
  const QStringList painted = driver.painted(View::Variables);
  for (const char *text : {"value", "RAX", "[0x6, 0xd)", "call clobbers $eax", "0x8"})
    CHECK(painted.count(text) == 1);
  driver.click(View::Variables, trace::VariableId(0));
  CHECK(driver.paneText("Selection")
            .contains("The register mask of the call to consume at 0x8 clobbers $eax."));
  CHECK(driver.paneText("Selection").contains("Its register is reused"));
}

TEST_CASE("the window's tree and scrubber and play all move the one cursor") {
  WindowDriver driver;
  driver.open(example("inserter-select-diamond-sparc.ll"));
  const replay::StepIndex pass =
      replay::findStep(driver.cursor().timeline(), "after:finalize-isel");
  auto *tree = driver.window().workspace().findChild<QTreeView *>();
  const QModelIndex row =
      tree->model()->match(tree->model()->index(0, 0), Qt::DisplayRole, "finalize-isel").at(0);
  QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(row).center());
  CHECK(driver.cursor().index() == pass);
  driver.press("Left"); // With the tree in focus, which has its own use for the key.
  CHECK(driver.cursor().index() == pass - 1);
  CHECK(tree->currentIndex().parent() == row);

  auto *scrubber = driver.window().findChild<views::Scrubber *>();
  QTest::mouseClick(scrubber, Qt::LeftButton, {},
                    QPoint(static_cast<int>(scrubber->positionOf(pass - 4)), 14));
  CHECK(driver.cursor().index() == pass - 4);
  driver.press("Space");
  driver.waitUntil([&] { return driver.cursor().index() >= pass - 2; });
  driver.press("Space");
  const replay::StepIndex paused = driver.cursor().index();
  driver.press("Shift+Space");
  driver.waitUntil([&] { return driver.cursor().index() <= paused - 2; });
  driver.press("Home");
  CHECK(driver.cursor().index() == 0);
}

TEST_CASE("the window zooms and pans and fits and changes theme") {
  WindowDriver driver;
  driver.open(example("inserter-select-diamond-sparc.ll"));
  views::Canvas &canvas = driver.window().workspace().firstPane().canvas();
  const double scale = canvas.scale();
  for (int times = 0; times < 4; ++times)
    driver.press("+");
  CHECK(canvas.scale() > 2 * scale);
  const QRectF before = canvas.visibleRect();
  QTest::mousePress(canvas.viewport(), Qt::LeftButton, {}, {200, 200});
  QTest::mouseMove(canvas.viewport(), {100, 200});
  QTest::mouseRelease(canvas.viewport(), Qt::LeftButton, {}, {100, 200});
  CHECK(canvas.visibleRect().left() == Approx(before.left() + 100 / canvas.scale()));
  CHECK(!canvas.visibleRect().contains(canvas.picture()->bounds()));
  driver.press("F");
  CHECK(canvas.visibleRect().adjusted(-1, -1, 1, 1).contains(canvas.picture()->bounds()));

  const auto lightness = [&] { return canvas.grab().toImage().pixelColor(2, 2).lightness(); };
  CHECK(lightness() > 200);
  driver.press("Ctrl+T");
  CHECK(lightness() < 60);
  driver.press("Ctrl+T");
}

TEST_CASE("a lit line stays whole when its pane shrinks, as it does for a scroll bar") {
  WindowDriver driver;
  driver.window().open({input("spill-hot-loop-aarch64.c"), {}}, "reg.spill");
  driver.settle();
  views::Canvas &canvas = driver.window().workspace().paneOf(views::View::Registers).canvas();
  const std::optional<QRectF> line = canvas.picture()->focus();
  REQUIRE(line);
  const QRectF lit = line.value_or(QRectF());
  canvas.panBy(QPointF(0, canvas.visibleRect().bottom() - lit.bottom() - 1) * canvas.scale());
  REQUIRE(canvas.visibleRect().bottom() - lit.bottom() < 3);
  canvas.setFixedHeight(canvas.height() - 10);
  driver.settle();
  CHECK(lit.bottom() <= canvas.visibleRect().bottom());
  CHECK(lit.top() >= canvas.visibleRect().top());
}

TEST_CASE("the window follows the step unless it is pinned") {
  WindowDriver driver;
  driver.open(example("sdag-call-glue-chain-x86.ll"));
  const views::ScenePane &graphs = driver.window().workspace().firstPane();
  driver.stepTo("sched.build");
  CHECK(graphs.view() == View::Schedule);
  driver.press("P");
  driver.press("End");
  CHECK(graphs.view() == View::Schedule);
  driver.press("1");
  CHECK(graphs.view() == View::Cfg);
}

TEST_CASE("the window steps both ways through the largest function of stb_image") {
  WindowDriver driver;
  driver.open(realCode("stb_image"));
  const auto &functions = driver.window().session().trace()->functions();
  driver.window().document().openFunction(
      std::ranges::max(functions, {}, &trace::FunctionEntry::storedBytes).id);
  driver.settle();
  driver.press("Home");
  driver.press("P");
  REQUIRE(driver.cursor().state().presentBlocks().size() > 300);

  std::vector<std::pair<replay::StepIndex, QStringList>> seen;
  while (driver.cursor().index() < driver.cursor().timeline().last()) {
    driver.press("Shift+Right");
    seen.emplace_back(driver.cursor().index(), driver.painted(View::Cfg));
  }
  CHECK(seen.size() > 20);
  for (auto step = seen.rbegin(); step != seen.rend(); ++step) {
    REQUIRE(driver.cursor().index() == step->first);
    REQUIRE((driver.painted(View::Cfg) == step->second));
    driver.press("Shift+Left");
  }
  const std::size_t narrow = graphOf(driver).cards.size();
  driver.press("W");
  CHECK(graphOf(driver).cards.size() == 2 * narrow);

  // Nothing holds on to a function that has been left.
  const std::weak_ptr<const replay::Timeline> left = driver.cursor().sharedTimeline();
  driver.window().document().openFunction(trace::FunctionId(0));
  driver.waitUntil([&] { return left.expired(); });
}

} // namespace cglens::test
