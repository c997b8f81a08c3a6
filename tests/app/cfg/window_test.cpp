// The CFG and liveness views in the real window.
#include "tests/support/window_driver.h"

#include "views/panes/overview_map.h"
#include "views/registers/liveness/range_lanes.h"

namespace cglens::test {
namespace {

using views::View;

QPointF placeOnScreen(WindowDriver &driver, const QString &title) {
  const views::Canvas &canvas = driver.window().workspace().firstPane().canvas();
  const auto rect = canvas.picture()->rectOf(cardOf(driver, title).thing);
  REQUIRE(rect);
  return canvas.toViewport(rect->topLeft());
}

} // namespace

TEST_CASE("the CFG holds still through the steps of a rewrite") {
  WindowDriver driver;
  driver.open(example("inserter-shift-loop-msp430.ll"));
  driver.stepTo("block.split");
  const auto distance = [&] {
    return placeOnScreen(driver, "bb.1") - placeOnScreen(driver, "bb.0");
  };
  const QPointF first = distance();
  int steps = 0;
  for (driver.press("Right"); driver.cursor().step().depth > 1; driver.press("Right"), ++steps)
    CHECK(distance() == first);
  CHECK(steps >= 5);
  CHECK(linksOf(driver, views::LinkStyle::Added).filter("bb.3 bb.3").size() == 1);
  driver.press("End");
  driver.press("1");
  CHECK(linksOf(driver, views::LinkStyle::Back).size() == 1);
  CHECK(driver.painted(View::Cfg).filter("loop bb.").size() == 1);
}

TEST_CASE("the CFG shows dominators on request, and folds blocks to their headers") {
  WindowDriver driver;
  driver.open(example("critical-edge-machine-sink-x86.ll"));
  driver.stepTo("edge.split");
  CHECK(linksOf(driver, views::LinkStyle::Dominator).isEmpty());
  driver.press("M");
  CHECK(linksOf(driver, views::LinkStyle::Dominator) ==
        QStringList{"bb.0 bb.1", "bb.0 bb.2", "bb.0 bb.3"});
  CHECK(driver.painted(View::Cfg).contains("PHI"));
  driver.press("H");
  CHECK(!driver.painted(View::Cfg).contains("PHI"));
  CHECK(driver.painted(View::Cfg).contains("bb.2"));
}

TEST_CASE("a large function opens on the blocks that the step touches, with a map") {
  WindowDriver driver;
  driver.window().open({realCode("stb_image"), {}, {"stbi__parse_png_file"}}, "edge.split");
  driver.settle();
  const auto *split = driver.cursor().step().as<trace::event::EdgeSplit>();
  REQUIRE(split != nullptr);
  CHECK(graphOf(driver).cards.size() * 3 < driver.cursor().state().presentBlocks().size());
  for (const trace::BlockId block : {split->from, split->between, split->to})
    CHECK(driver.window().workspace().firstPane().canvas().picture()->rectOf(block));
  CHECK(driver.window().workspace().firstPane().findChild<views::OverviewMap *>()->isVisible());
}

TEST_CASE("a register that is selected in its lane shades the blocks where it is live") {
  WindowDriver driver;
  driver.window().open({example("remat-dead-def-greedy-x86.ll")}, "before:greedy,1");
  driver.settle();
  driver.press("7");
  const auto *lanes = dynamic_cast<const views::RangeLanes *>(
      driver.window().workspace().secondPane().canvas().picture());
  REQUIRE(lanes != nullptr);
  const auto track = std::ranges::find(lanes->tracks(), "%4", &views::Track::label);
  REQUIRE(track != lanes->tracks().end());
  CHECK(!track->computed);
  driver.click(View::Liveness, track->thing);
  CHECK(driver.paneText("Selection").contains("LiveIntervals"));
  QStringList shaded;
  for (const views::Card &card : graphOf(driver).cards)
    if (card.shadedBy && driver.window().session().highlight().contains(*card.shadedBy))
      shaded << card.title;
  CHECK(shaded == QStringList{"bb.0", "bb.1"});
}

TEST_CASE("a selected register's lane comes out from under the listing") {
  QByteArray source = "void f(volatile int *p) {\n";
  for (int index = 0; index < 30; ++index)
    source += QString("  int v%1 = *p;\n").arg(index).toUtf8();
  for (int index = 0; index < 30; ++index)
    source += QString("  *p = v%1;\n").arg(index).toUtf8();
  WindowDriver driver;
  driver.window().open({.input = writeFile("crowd.c", source + "}\n"), .flags = {"-O1"}},
                       "before:greedy");
  driver.settle();
  driver.press("7");
  const views::Canvas &canvas = driver.window().workspace().secondPane().canvas();
  const auto *lanes = dynamic_cast<const views::RangeLanes *>(canvas.picture());
  REQUIRE(lanes != nullptr);
  std::map<double, views::Thing> fromLeft;
  for (const views::Track &track : lanes->tracks())
    if (track.label.startsWith('%'))
      fromLeft.emplace(lanes->rectOf(track.thing).value_or(QRectF()).left(), track.thing);
  REQUIRE(fromLeft.size() > 25);
  // To the far right, and then back by more lanes than there is room for.
  for (const views::Thing &thing :
       {fromLeft.rbegin()->second, std::next(fromLeft.rbegin(), 14)->second}) {
    driver.window().session().select(thing);
    driver.settle();
    const QPointF shown = (lanes->rectOf(thing).value_or(QRectF()) & canvas.visibleRect()).center();
    CHECK(lanes->hitAt(shown, canvas.visibleRect()).thing == thing);
  }
}

TEST_CASE("a highlighted line that the edge cuts through is scrolled into view") {
  std::vector<views::Row> rows(100);
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row].line = {.text = "text", .thing = trace::InstructionId(row)};
  const auto sheet = std::make_shared<views::Sheet>(rows);
  WindowDriver driver;
  views::Canvas canvas;
  canvas.setLook(driver.window().session().theme(), {trace::InstructionId(8)});
  canvas.resize(400, static_cast<int>(sheet->rowRect(8).center().y()));
  canvas.show();
  canvas.setPicture(sheet, "rows");
  REQUIRE(canvas.visibleRect().intersects(sheet->rowRect(8)));
  canvas.revealHighlight();
  CHECK(canvas.visibleRect().bottom() >= sheet->rowRect(8).bottom());
}

} // namespace cglens::test
