// Wrong code in the real window.
#include "tests/support/window_driver.h"

#include "app/window/debugging/compare_window.h"
#include "engine/analysis/variables/coverage.h"

#include <QTest>

namespace cglens::test {
namespace {

using views::View;
using Role = views::OnTheWay::Role;

views::Session &sessionOf(WindowDriver &driver) { return driver.window().session(); }

/// The opcodes of the instructions that are lit in that role.
QStringList litAs(WindowDriver &driver, Role role) {
  QStringList opcodes;
  for (const views::Thing &thing : sessionOf(driver).highlight())
    if (const auto *part = std::get_if<views::OnTheWay>(&thing);
        part != nullptr && part->role == role)
      opcodes << views::qt(driver.cursor().state()[part->instruction].opcode);
  return opcodes;
}

/// Selects the line of assembly, and then clicks a word of it.
void clickWord(WindowDriver &driver, const views::Row &row, const QString &word) {
  const views::Thing thing = *row.line.thing;
  driver.click(View::Assembly, thing);
  views::Canvas &canvas = driver.window().workspace().paneOf(View::Assembly).canvas();
  for (QPoint point; point.y() < canvas.viewport()->height();
       point = point.x() < 400 ? point + QPoint(5, 0) : QPoint(0, point.y() + 9))
    if (const views::Hit hit = canvas.hitAt(point); hit.thing == thing && hit.word.text == word) {
      QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, point);
      return driver.settle();
    }
  FAIL("the word is not in sight");
}

app::CompareWindow &compiledWithout(WindowDriver &driver) {
  driver.trigger("Compile without this");
  auto *runs = driver.window().findChild<app::CompareWindow *>();
  REQUIRE(runs != nullptr);
  driver.waitUntil([&] { return runs->isReady() && !views::Worker::anyIsBusy(); });
  return *runs;
}

} // namespace

TEST_CASE("a register in the assembly leads through its spill to where its value is made") {
  WindowDriver driver;
  driver.openAtEnd(writeFile("kept.ll", R"(target triple = "x86_64-linux"
declare void @use(double)
define double @kept(double %x, double %y) {
  %sum = fadd double %x, %y
  call void @use(double %y)
  %root = call double @llvm.sqrt.f64(double %sum)
  ret double %root
})"));
  const std::vector<views::Row> rows = driver.rows(View::Assembly);
  const auto rowWith = [&](const char *mnemonic) {
    return *std::ranges::find_if(
        rows, [&](const views::Row &row) { return row.line.text.startsWith(mnemonic); });
  };
  clickWord(driver, rowWith("sqrtsd"), "%xmm0");
  CHECK(litAs(driver, Role::Origin) == QStringList{"ADDSDrr"});
  CHECK(litAs(driver, Role::Brings) == QStringList{"MOVSDmr", "MOVSDrm_alt"});
  CHECK(litAs(driver, Role::Reads) == QStringList{"RET64"});
  CHECK(driver.paneText("Selection").contains("ADDSDrr"));

  clickWord(driver, rowWith("addsd"), "%xmm1");
  CHECK(driver.paneText("Selection").contains("in $xmm1"));
  CHECK(litAs(driver, Role::Reads) == QStringList{"CALL64pcrel32"});
}

TEST_CASE("wrong code is among the findings with both its paths, and the unproven on request") {
  WindowDriver driver;
  driver.open(input("flow/flag-across-kill.ll"));
  auto *list = driver.window().findChild<QListWidget *>("debugger list");
  REQUIRE(list->count() == 1);
  driver.press("N");
  CHECK(driver.cursor().pass().name == "si-wqm");
  CHECK(driver.paneText("What happened").startsWith("Wrong code."));
  CHECK(litAs(driver, Role::FormerOrigin) == QStringList{"S_CMP_EQ_U32"});
  CHECK(litAs(driver, Role::Origin) == QStringList{"S_ANDN2_B64", "S_ANDN2_B64"});
  CHECK(driver.painted(View::Listing).contains("○"));

  driver.click(driver.window().findChild<QWidget *>("unproven"));
  CHECK(list->count() ==
        cglensJson({"flow", input("flow/flag-across-kill.ll")}, 1)["changes"].toArray().size());
  CHECK(list->count() > 1);
}

TEST_CASE("the Variables view marks a range whose place holds another value") {
  WindowDriver driver;
  driver.open(input("flow/fragment-outside.mir"));
  driver.press("N");
  CHECK(driver.paneText("What happened").startsWith("Wrong location."));
  // Bits 16 to 31 have a right range and a wrong one, and bits 32 to 47 only the wrong one.
  CHECK(driver.painted(View::Variables).filter("≠").size() == 2);
}

TEST_CASE("Compile without this confirms the pass that lost a variable") {
  WindowDriver driver;
  driver.window().open(
      {.input = realCode("stb_truetype"), .functions = {"stbtt_GetGlyphKernAdvance"}});
  driver.settle();
  const auto &coverage = driver.cursor().timeline().derived<analysis::Coverage>().variables;
  for (std::size_t index = 0; index < coverage.size(); ++index)
    for (const analysis::Loss &loss : coverage[index].losses)
      if (driver.cursor().timeline().pass(loss.step).name == "machine-sink" &&
          loss.size == coverage[index].scope) {
        sessionOf(driver).goTo(loss.step);
        sessionOf(driver).select(trace::VariableId(index));
      }
  driver.settle();
  REQUIRE(driver.cursor().pass().name == "machine-sink");
  const app::CompareWindow &runs = compiledWithout(driver);
  CHECK(runs.banner().text().contains("comes back"));
  CHECK(runs.verdict().startsWith("The assemblies differ"));
}

TEST_CASE("Compile without this takes a counted rewrite, and refuses a pass that must run") {
  WindowDriver driver;
  driver.window().open({input("flow/upper-half.ll")}, "after:virtregrewriter");
  driver.settle();
  driver.trigger("Compile without this");
  CHECK(driver.window().findChild<app::CompareWindow *>() == nullptr);
  driver.press("Home");
  driver.stepTo("dag.rewrite");
  const replay::StepIndex step = driver.cursor().index();
  const replay::Timeline &without = compiledWithout(driver).session(false).cursor()->timeline();
  CHECK(without.trace().run().experiment->omissions.front().rewrites);
  CHECK(without[step].counted != driver.cursor().step().counted);
}

} // namespace cglens::test
