// The window on a large function and a small screen.
#include "tests/support/window_driver.h"

#include "app/window/help/action_palette.h"
#include "app/window/help/manual_window.h"
#include "views/panes/overview_map.h"
#include "views/panes/search_line.h"
#include "views/registers/liveness/range_lanes.h"
#include "views/selection/dag/dag_scene.h"
#include "views/step_place.h"
#include "views/text_size.h"
#include "views/variables/ranges/lanes.h"

#include <QSettings>

namespace cglens::test {
namespace {

using views::View;

void openLarge(WindowDriver &driver) {
  driver.window().resize(1366, 768);
  driver.window().open({realCode("stb_truetype"), {}, {"stbtt_Rasterize"}});
  driver.settle();
}

double shareOfViews(WindowDriver &driver) {
  double area = 0;
  for (const views::ScenePane *pane : driver.window().findChildren<views::ScenePane *>())
    area += pane->isVisible() ? pane->width() * pane->height() : 0;
  return area / (driver.window().width() * driver.window().height());
}

std::map<views::Thing, std::size_t> columnsOf(WindowDriver &driver) {
  std::map<views::Thing, std::size_t> columns;
  const views::Picture &picture =
      *driver.window().workspace().paneOf(View::Liveness).canvas().picture();
  for (const views::Track &track : dynamic_cast<const views::RangeLanes &>(picture).tracks())
    REQUIRE(columns.emplace(track.thing, track.column).second);
  return columns;
}

} // namespace

TEST_CASE("at 1366 by 768 the views have two thirds of the window, and can be put anywhere") {
  WindowDriver driver;
  openLarge(driver);
  app::Workspace &workspace = driver.window().workspace();
  REQUIRE(driver.window().size() == QSize(1366, 768));
  CHECK(shareOfViews(driver) >= 2.0 / 3);
  CHECK(workspace.lists().isHidden());
  driver.press("]");
  CHECK(shareOfViews(driver) >= 2.0 / 3);

  workspace.firstPane().showView(View::Assembly);
  CHECK(workspace.secondPane().view() == View::Source);
  driver.press("\\");
  CHECK(workspace.secondPane().y() > workspace.firstPane().geometry().bottom());
  driver.press("9");
  driver.press("Z");
  driver.waitUntil([&] { return workspace.firstPane().width() == workspace.width(); });
  CHECK(!workspace.secondPane().isVisible());
  driver.press("1");
  CHECK(workspace.firstPane().view() == View::Cfg);
  driver.press("Z");
  driver.waitUntil([&] { return workspace.secondPane().height() > 200; });
  QSettings().clear();
}

TEST_CASE("both panes show the step's place, or the selection, and the map is the graph's layout") {
  WindowDriver driver;
  openLarge(driver);
  driver.press("1");
  driver.press("4");
  driver.press("P");
  views::Session &session = driver.window().session();
  std::mt19937 random(15);
  for (int round = 0; round < 12; ++round) {
    session.goTo(random() % driver.cursor().timeline().size());
    driver.settle();
    const views::StepPlace place = views::placeOf(driver.cursor());
    CAPTURE(driver.cursor().index());
    CHECK(driver.isInSight(View::Cfg, place.block));
    // Beside a DAG, the listing has its IR.
    const replay::State &state = driver.cursor().state();
    const trace::Node *node = state.dag.find(views::subjectNode(driver.cursor().step()));
    if (!driver.cursor().step().is(trace::Family::Dag))
      CHECK(driver.isInSight(View::Listing,
                             place.instruction ? views::Thing(place.instruction) : place.block));
    else if (node != nullptr && node->irInstruction)
      CHECK(driver.isInSight(View::Listing, node->irInstruction));
  }

  driver.press("End");
  const trace::BlockId last = driver.cursor().state().layout(trace::Level::Machine).back();
  auto *map = driver.window().workspace().firstPane().findChild<views::OverviewMap *>();
  REQUIRE(!driver.window().workspace().firstPane().canvas().picture()->rectOf(last));
  QTest::mouseClick(map, Qt::LeftButton, {},
                    map->placeOf(last).value_or(QPointF()).toPoint() + QPoint(0, 2));
  driver.settle();
  CHECK(driver.isInSight(View::Cfg, last));
  CHECK(driver.isInSight(View::Listing, last));

  const views::Picture &picture = *driver.window().workspace().firstPane().canvas().picture();
  const auto ends = [&](std::size_t card) {
    const views::Thing &thing = graphOf(driver).cards.at(card).thing;
    return std::pair(picture.rectOf(thing).value_or(QRectF()).center(),
                     map->placeOf(thing).value_or(QPointF()));
  };
  const double scale = QLineF(ends(0).second, ends(1).second).length() /
                       QLineF(ends(0).first, ends(1).first).length();
  for (std::size_t card = 2; card < graphOf(driver).cards.size(); ++card)
    CHECK(((ends(card).first - ends(0).first) * scale - (ends(card).second - ends(0).second))
              .manhattanLength() < 0.01);
}

TEST_CASE("a loop folds into one box, with the edges that enter and leave it") {
  WindowDriver driver;
  driver.openAtEnd(writeFile("nest.c", "int g(int);\nvoid f(int n) { do { int m = n; do { if "
                                       "(g(m)) g(0); } while (--m); } while (--n); g(1); }"),
                   {"--target=x86_64-linux-gnu", "-O1"});
  driver.press("1");
  const std::size_t blocks = graphOf(driver).cards.size();
  REQUIRE(graphOf(driver).frames.size() == 2);
  const views::Frame inner = graphOf(driver).frames[1];
  driver.doubleClick(View::Cfg, inner.thing.value_or(views::Thing()));
  CHECK(graphOf(driver).cards.size() == blocks - inner.cards.size() + 1);
  CHECK(cardOf(driver, inner.label)
            .lines.at(0)
            .text.startsWith(QString("%1 blocks").arg(inner.cards.size())));
  driver.press("Shift+H");
  CHECK(graphOf(driver).cards.size() == 3);
  CHECK(graphOf(driver).links.size() == 2);
  driver.doubleClick(View::Cfg, graphOf(driver).cards[1].thing);
  CHECK(graphOf(driver).frames.size() == 1);
}

TEST_CASE("a live range has one column, and keeps it from step to step") {
  WindowDriver driver;
  driver.window().open({input("spill-hot-loop-aarch64.c")}, "reg.assign");
  driver.settle();
  driver.press("7");
  std::size_t kept = 0;
  std::size_t moved = 0;
  for (int step = 0; step < 120; ++step) {
    const auto before = columnsOf(driver);
    driver.press("Right");
    for (const auto &[thing, column] : columnsOf(driver))
      if (const auto was = before.find(thing); was != before.end())
        ++(was->second == column ? kept : moved);
  }
  CHECK(kept > 10'000);
  CHECK(moved == 0);
}

TEST_CASE("a dozen variables fit side by side, and a filter leaves those that it names") {
  WindowDriver driver;
  driver.window().resize(1366, 768);
  driver.openAtEnd(input("spill-hot-loop-aarch64.c"));
  driver.press("6");
  views::ScenePane &pane = driver.window().workspace().secondPane();
  const auto inSight = [&] {
    QStringList names;
    for (const views::LaneGroup &group :
         dynamic_cast<const views::Lanes &>(*pane.canvas().picture()).groups())
      for (const views::Lane &lane : group.lanes)
        if (pane.canvas().picture()->rectOf(lane.thing).value_or(QRectF()).right() <
            pane.canvas().visibleRect().right())
          names << lane.title;
    return names;
  };
  CHECK(inSight().size() >= 12);
  driver.press("Ctrl+F");
  QTest::keyClicks(&pane.searchLine(), "k15 KEY");
  driver.settle();
  CHECK(inSight() == QStringList{"key", "k15"});
}

TEST_CASE("the palette runs any action, F1 opens the manual, and text grows in every window") {
  WindowDriver driver;
  driver.openAtEnd(example("spill-across-call-x86.ll"));
  driver.press("Ctrl+Shift+P");
  auto *palette = driver.window().findChild<app::ActionPalette *>();
  QTest::keyClicks(palette->findChild<QLineEdit *>(), "step first");
  QTest::keyClick(palette->findChild<QLineEdit *>(), Qt::Key_Return);
  driver.waitUntil([&] { return driver.cursor().index() == 0; });

  driver.press("F1");
  auto *manual = driver.window().findChild<app::ManualWindow *>();
  CHECK(driver.paneText("Manual").startsWith("The window"));
  manual->goTo({"command-line.md"});
  CHECK(driver.paneText("Manual").contains("cglens stats"));

  const views::Canvas &canvas = driver.window().workspace().secondPane().canvas();
  const int before = manual->findChild<QTextBrowser *>()->font().pixelSize();
  for (int times = 0; times < 2; ++times)
    pressIn(*manual, "Ctrl+=");
  driver.settle();
  CHECK(canvas.scale() == Approx(1.2));
  CHECK(manual->findChild<QTextBrowser *>()->font().pixelSize() > before);
  pressIn(*manual, "Ctrl+Shift+F");
  CHECK(manual->isFullScreen());
  driver.press("Ctrl+0");
  CHECK(canvas.scale() == Approx(1));
}

} // namespace cglens::test
