// Pipelined loops, occupancy and remarks in the real window.
#include "tests/support/window_driver.h"

#include <QLineEdit>
#include <QListWidget>
#include <QTextBrowser>

namespace cglens::test {
namespace {

using views::View;

void openAt(WindowDriver &driver, const QString &path, const QString &step) {
  driver.window().open({path}, step);
  driver.settle();
}

void openFunction(WindowDriver &driver, std::size_t index) {
  driver.window().document().openFunction(trace::FunctionId(index));
  driver.settle();
}

/// Clicks the link of the Explanation whose address begins so.
void follow(WindowDriver &driver, const QString &scheme) {
  for (QTextBrowser *text : driver.window().findChildren<QTextBrowser *>())
    if (const QString target = text->toHtml().section("href=\"" + scheme, 1).section('"', 0, 0);
        text->accessibleName() == "What happened" && !target.isEmpty())
      Q_EMIT text->anchorClicked(QUrl(scheme + target));
  QTest::qWait(10);
  driver.settle();
}

} // namespace

TEST_CASE("a pipelined loop shows its bounds, its overlapping iterations, and its parts") {
  WindowDriver driver;
  openAt(driver, example("pipeline-fir-hexagon.c"), "pipeline.bounds");
  CHECK(driver.painted(View::Cycles).contains("the longest recurrence"));
  CHECK(driver.painted(View::Schedule).join(' ').contains("distance 1"));
  CHECK(std::ranges::any_of(graphOf(driver).cards, [](const views::Card &card) {
    return card.mark == views::Mark::Picked;
  }));

  driver.stepTo("pipeline.schedule");
  CHECK(driver.paneText("What happened")
            .contains("an initiation interval of 2 and a last stage of 1"));
  for (const char *word : {"Prologue", "Kernel", "Epilogue", "Reservation table"})
    CHECK(driver.painted(View::Cycles).contains(word));

  driver.stepTo("pipeline.expand");
  const auto kernel =
      std::ranges::find(graphOf(driver).cards, QString("kernel"), &views::Card::aside);
  REQUIRE(kernel != graphOf(driver).cards.end());
  CHECK(std::ranges::any_of(
      kernel->lines, [](const views::Line &line) { return line.text.startsWith("stage 1"); }));

  openFunction(driver, 1);
  driver.window().session().goTo(replay::findStep(driver.cursor().timeline(), "pipeline.schedule"));
  driver.settle();
  CHECK(driver.paneText("What happened")
            .contains("interval of 4 and a last stage of 0, but is left alone"));
}

TEST_CASE("what limits occupancy leads to the peak, which is charted and lists what is live") {
  WindowDriver driver;
  driver.openAtEnd(input("occupancy-amdgpu.c"));
  CHECK(driver.paneText("What happened").contains("occupancy of 4, by spilling 130 registers"));
  follow(driver, "cause:");
  const auto *stage = driver.cursor().step().as<trace::event::SchedStage>();
  REQUIRE(stage != nullptr);
  CHECK(driver.window().session().highlight().contains(stage->peak));
  CHECK(driver.paneText("What happened").contains("Live there"));
  CHECK(driver.painted(View::Cycles).contains("4 waves"));
  CHECK(driver.painted(View::Cycles).join(' ').contains("peak: "));
}

TEST_CASE("remarks stand beside the source and the assembly, and in a list that can be filtered") {
  WindowDriver driver;
  driver.openAtEnd(example("pipeline-fir-hexagon.c"));
  CHECK(std::ranges::any_of(driver.rows(View::Source), [](const views::Row &row) {
    return row.tag.contains("remark") && row.line.whole.contains("Pipelined");
  }));
  CHECK(std::ranges::any_of(driver.rows(View::Assembly), [](const views::Row &row) {
    return row.line.text.contains("kernel · 3 remarks");
  }));

  driver.trigger("List remarks");
  auto *list = driver.window().findChild<QListWidget *>("debugger list");
  CHECK(list->count() > 2);
  QTest::keyClicks(driver.window().findChild<QLineEdit *>("debugger line"), "pipeliner passed");
  REQUIRE(list->count() == 1);
  QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                    list->visualItemRect(list->item(0)).center());
  driver.settle();
  CHECK(driver.paneText("What happened").contains("Pipelined succesfully"));
}

TEST_CASE("the CFG is shaded by frequency, and an outlined sequence leads to its function") {
  WindowDriver driver;
  openAt(driver, input("motion/hoist-riscv.ll"), "after:machine-sink");
  driver.trigger("Shade blocks by frequency");
  CHECK(cardOf(driver, "bb.1").tag == "×20");
  CHECK(cardOf(driver, "bb.1").heat > cardOf(driver, "bb.0").heat);

  openAt(driver, input("motion/outlined.ll"), "motion.outline");
  follow(driver, "function:");
  CHECK(driver.cursor().timeline().info().name == "OUTLINED_FUNCTION_0");
}

} // namespace cglens::test
