// Instruction selection in the real window.
#include "tests/support/window_driver.h"

#include "views/thing_names.h"

namespace cglens::test {
namespace {

using views::View;

void stepToTitle(WindowDriver &driver, const QString &path, const QStringList &flags,
                 const QString &title) {
  const QStringList titles =
      column(cglensJson(QStringList{"steps", path, "--"} + flags)["steps"], "title");
  REQUIRE(titles.contains(title));
  driver.window().open({path, flags}, QString::number(titles.indexOf(title)));
  driver.settle();
}

const views::Card &faultyCard(WindowDriver &driver) {
  const auto &cards = graphOf(driver).cards;
  const auto card = std::ranges::find(cards, views::Mark::Faulty, &views::Card::mark);
  REQUIRE(card != cards.end());
  return *card;
}

} // namespace

TEST_CASE("selection outlines what an instruction covers, beside the IR that it came from") {
  WindowDriver driver;
  stepToTitle(driver, input("selection/tile-lea-x86.c"), {"--target=x86_64-linux-gnu", "-O2"},
              "load → MOV64rm");
  REQUIRE(graphOf(driver).frames.size() == 1);
  CHECK(graphOf(driver).frames.front().cards.size() == 4);
  CHECK(driver.painted(View::Dag).contains("covered by MOV64rm"));
  CHECK(driver.paneText("What happened").contains("selectAddr"));
  const std::vector<views::Row> &rows = driver.rows(View::Listing);
  const auto load =
      std::ranges::find_if(rows, [](const views::Row &row) { return row.line.opcode == "load"; });
  REQUIRE(load != rows.end());
  CHECK(std::next(load)->line.text.contains("MOV64rm"));
}

TEST_CASE("a node says why it is there and why it was left, and a double-click goes to its rule") {
  WindowDriver driver;
  const QString path = writeFile(
      "division.ll", "define i32 @f(i32 %x) {\n  %r = udiv i32 %x, 16\n  ret i32 %r\n}\n");
  stepToTitle(driver, path, {"-mtriple=x86_64"}, "Legalise operations");
  const views::Thing shift = cardOf(driver, "srl").thing;
  driver.click(View::Dag, shift);
  CHECK(driver.paneText("Selection").contains("1 use, no flags"));
  driver.doubleClick(View::Dag, shift);
  CHECK(driver.paneText("What happened").contains("visitUDIV"));
}

TEST_CASE("generic code is drawn as a graph of its values, with their types and banks") {
  WindowDriver driver;
  driver.window().open({input("selection/gisel-udiv-aarch64.c")}, "after:regbankselect");
  driver.settle();
  CHECK(cardOf(driver, "G_MUL").aside.contains("gpr(s64)"));
  CHECK(graphOf(driver).links.size() + 2 >= graphOf(driver).cards.size());
}

TEST_CASE("a failure opens on the node or the instruction that LLVM gave up on") {
  const auto [file, title] = GENERATE(std::pair{"cannot-select-jump-table.ll", "load"},
                                      std::pair{"cannot-split-operand.ll", "find_last_active"},
                                      std::pair{"gisel-cannot-legalize.ll", "G_ZEXTLOAD"});
  WindowDriver driver;
  driver.open(input(QString("faults/") + file));
  CHECK(faultyCard(driver).title.startsWith(title));
  CHECK(driver.isInSight(View::Dag, faultyCard(driver).thing));
  CHECK(driver.paneText("What happened").contains("From IR"));
}

} // namespace cglens::test
