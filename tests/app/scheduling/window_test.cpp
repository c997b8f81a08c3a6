// Scheduling decisions in the real window.
#include "tests/support/window_driver.h"

#include "views/scheduling/cycles/cycle_chart.h"

#include <QTest>

namespace cglens::test {
namespace {

using views::View;

trace::InstructionId findInstruction(WindowDriver &driver, const QString &text) {
  const replay::State &state = driver.cursor().state();
  for (const trace::BlockId block : state.presentBlocks())
    for (const trace::InstructionId id : state[block].code)
      if (views::qt(driver.cursor().names().text(id)).contains(text))
        return id;
  FAIL("no such instruction");
  return {};
}

const std::vector<views::ChartRow> &chartOf(WindowDriver &driver) {
  const auto *chart = dynamic_cast<const views::CycleChart *>(
      driver.window().workspace().secondPane().canvas().picture());
  REQUIRE(chart != nullptr);
  return chart->rows();
}

} // namespace

TEST_CASE("the window answers why an instruction is where it is") {
  WindowDriver driver;
  driver.open(example("post-ra-list-sched-cortex-a8.ll"));
  driver.press("End");
  driver.click(View::Assembly, findInstruction(driver, "$r0 = LDRi12"));
  CHECK(driver.paneText("Selection").contains("starts a longer path to the end. (inferred)"));
  driver.press("Y");
  CHECK(driver.paneText("What happened").contains("is selected as LDRi12"));
  for (int link = 0; link < 8 && driver.cursor().step().kind() != "sched.pick"; ++link)
    driver.press("Y");
  CHECK(driver.cursor().pass().name == "post-RA-sched");
  CHECK(driver.paneText("What happened").contains("It beats SU(2) LDRi12"));
  CHECK(driver.paneText("What happened").contains("COMPARISONS, IN ORDER"));
  CHECK(driver.paneText("Selection").contains("from the itinerary"));

  // The load of $r1 has crossed the multiply.
  QStringList order;
  for (const views::ChartRow &row : chartOf(driver))
    order << row.line.text.section(' ', 1) + QString::number(row.formerRow);
  CHECK(order == QStringList{"LDRi120", "LDRi122", "MUL1", "EORrr3"});
  CHECK((chartOf(driver)[0].decided && !chartOf(driver)[1].decided));
  CHECK((chartOf(driver)[0].critical && !chartOf(driver)[1].critical));
}

TEST_CASE("the window shows what each scheduling example says") {
  const auto [name, kind, sentence, view, drawn] =
      GENERATE(table<const char *, const char *, const char *, View, const char *>({
          {"sdag-load-cluster-arm.ll", "sched.cluster", "3 loads at offsets 4, 8 and 12", View::Dag,
           "offset 12"},
          {"sdag-eflags-clone-x86.ll", "sched.clone", "clones SU(2) SUB32rr as SU(9)",
           View::Schedule, "blocked"},
          {"sdag-eflags-unfold-load-x86.ll", "sched.unfold", "SU(9) MOV32rm and SU(10) SUB32rr",
           View::Schedule, "added"},
          {"sdag-eflags-cross-class-copy-x86.ll", "sched.copy", "SU(7) COPY and SU(8) COPY",
           View::Schedule, "added"},
          {"sdag-eflags-backtrack-x86.ll", "sched.backtrack", "takes back SU(9) CMOV32rr",
           View::Schedule, "undone"},
          {"sdag-itinerary-latency-cortex-a9.ll", "sched.build", "list-hybrid", View::Schedule,
           "latency 16"},
          {"sdag-dbg-value-source-order-x86.ll", "sched.dbg-value", "\"second\" goes right after",
           View::Listing, "+"},
      }));
  INFO(name);
  WindowDriver driver;
  driver.open(example(name));
  driver.stepTo(kind);
  CHECK_THAT(driver.paneText("What happened").toStdString(), Catch::Contains(sentence));
  CHECK(driver.painted(view).contains(drawn));
}

TEST_CASE("the window shows the machine schedulers' orders before and after") {
  const auto [name, pass, order] = GENERATE(table<const char *, const char *, const char *>({
      {"misched-hide-load-latency-cortex-a55.ll", "after:machine-scheduler",
       "SU(5) LDRWui, SU(3) LDRWui, SU(6) MADDWrrr, SU(4) MADDWrrr"},
      {"postmisched-reorder-cortex-a55.ll", "after:postmisched", "SU(1) MOVZXi, SU(0) LDRXui"},
  }));
  WindowDriver driver;
  driver.open(example(name));
  driver.window().session().goTo(replay::findStep(driver.cursor().timeline(), pass));
  driver.press("Left");
  QStringList rows;
  for (const views::ChartRow &row : chartOf(driver))
    rows << row.line.text;
  CHECK_THAT(rows.join(", ").toStdString(), Catch::Contains(order));
}

TEST_CASE("the window opens a unit to show its nodes in full") {
  WindowDriver driver;
  driver.open(example("sdag-call-glue-chain-x86.ll"));
  driver.stepTo("sched.build");
  CHECK(driver.painted(View::Schedule).filter("ch,glue").isEmpty());
  driver.press("O");
  CHECK(driver.painted(View::Schedule).filter("ch,glue").size() >= 5);
}

} // namespace cglens::test
