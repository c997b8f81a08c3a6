// The chain of decisions behind an instruction.
#include "engine/analysis/why/causes.h"

#include "tests/support/tools.h"
#include "tests/support/window_driver.h"

#include <QTest>
#include <QTextBrowser>

namespace cglens::test {
namespace {

using trace::Instruction;

std::vector<const Instruction *> emittedBy(const replay::Timeline &timeline) {
  std::vector<const Instruction *> all;
  const replay::State end = timeline.stateAfter(timeline.last());
  for (const trace::Assembly &one : timeline.function().assembly)
    if (one.instruction)
      all.push_back(&end[one.instruction]);
  return all;
}

} // namespace

TEST_CASE("the first cause of each reload is the spill that gave out its slot") {
  const QString target = GENERATE("aarch64-linux-gnu", "x86_64-linux-gnu", "i686-linux-gnu",
                                  "riscv32", "thumbv7m-none-eabi");
  // Colouring would renumber the slots.
  const auto timeline =
      timelineOf(input("spill-hot-loop-aarch64.c"),
                 {"--target=" + target, "-O2", "-g", "-Dlong=long long", "-mllvm", "-disable-ssc"});
  std::size_t reloads = 0;
  for (const Instruction *instruction : emittedBy(*timeline)) {
    const QString text = views::qt(instruction->text);
    if (!text.contains("from %stack.") || instruction->is(Instruction::FrameDestroy))
      continue;
    const analysis::Cause first = analysis::causesOf(*timeline, instruction->id).front();
    if (timeline->pass(first.step).name == "prologepilog")
      continue;
    INFO(target.toStdString() << " " << instruction->text << " "
                              << timeline->pass(first.step).name);
    const auto *spill = (*timeline)[first.step].as<trace::event::RegSpill>();
    REQUIRE(spill != nullptr);
    CHECK(text.contains(QRegularExpression(QString("from %stack.%1\\b").arg(spill->stackSlot))));
    ++reloads;
  }
  CHECK(reloads >= 14);
}

TEST_CASE("a copy is there for its PHI or its argument, and an opcode for its rewrite") {
  const QString path =
      writeFile("swap.c", "unsigned f(unsigned a, unsigned b, int n) { while (n--) { unsigned t = "
                          "a / 16; a = b; b = t; } return a; }");
  const auto chainOf = [&](const QString &name) {
    return column(cglensJson({"why", path, "--instruction", name, "--", "-O1", "-fno-unroll-loops",
                              "--target=x86_64-linux-gnu"})["causes"],
                  "summary");
  };
  const QJsonValue blocks =
      cglensJson({"show", path, "--at", "end", "--view", "listing", "--", "-O1",
                  "-fno-unroll-loops", "--target=x86_64-linux-gnu"})["blocks"];
  QStringList firsts;
  for (const QJsonValue block : blocks.toArray())
    for (const QJsonValue instruction : block["instructions"].toArray())
      firsts << instruction["opcode"].toString() + ": " +
                    chainOf(instruction["id"].toVariant().toString()).front();
  INFO(firsts.join('\n').toStdString());
  CHECK(firsts.contains("MOV32rr: It is a copy that stands in for a PHI."));
  CHECK(firsts.filter(QRegularExpression("^SHR32ri: t\\d+ srl is selected as SHR32ri")).size() ==
        1);
  checkRefused({"why", path, "--instruction", "99999"}, {"no instruction 99999"});
  checkRefused({"why", path, "--instruction", "bb.0"}, {"is no instruction"});
}

// CGLENS_EVERY_CAUSE=1 asks of all instructions of all nine, which takes some minutes.
TEST_CASE(
    "every emitted instruction of real code has a cause other than a pick, which came before it") {
  const bool all = qEnvironmentVariableIsSet("CGLENS_EVERY_CAUSE");
  const QString library = GENERATE("stb_truetype", "stb_image", "stb_vorbis");
  const QString cpu = GENERATE("", "-aarch64", "-riscv64");
  if (!all && library != "stb_truetype")
    return;
  std::mt19937 random(15);
  std::size_t asked = 0;
  std::map<std::string_view, int> kinds;
  for (const auto &timeline : timelines(record(realCode(library + cpu)))) {
    std::vector<const Instruction *> sample;
    std::ranges::sample(emittedBy(*timeline), std::back_inserter(sample), all ? INT_MAX : 6,
                        random);
    for (const Instruction *instruction : sample) {
      const std::vector<analysis::Cause> causes = analysis::causesOf(*timeline, instruction->id);
      REQUIRE((*timeline)[causes.at(0).step].as<trace::event::SchedPick>() == nullptr);
      REQUIRE(!timeline->isIdle(causes.at(0).step));
      ++kinds[(*timeline)[causes.at(0).step].kind()];
      ++asked;
    }
  }
  CHECK(asked > 300);
  QStringList counts;
  for (const auto &[kind, count] : kinds)
    counts << views::qt(kind) + " " + QString::number(count);
  if (all)
    WARN((library + cpu + ": " + counts.join(", ")).toStdString());
}

TEST_CASE("a double-click on a reload lands on its spill, and the links keep it selected") {
  WindowDriver driver;
  driver.openAtEnd(input("spill-hot-loop-aarch64.c"));
  const std::vector<views::Row> &rows = driver.rows(views::View::Assembly);
  const auto reload = std::ranges::find_if(
      rows, [](const views::Row &row) { return row.tag.endsWith("reload") && row.loopDepth > 0; });
  REQUIRE(reload != rows.end());
  const auto id = std::get<trace::InstructionId>(reload->line.thing.value_or(views::Thing()));
  driver.doubleClick(views::View::Assembly, id);
  views::Session &session = driver.window().session();
  CHECK(driver.cursor().step().kind() == "reg.spill");
  CHECK(session.selected<trace::InstructionId>() == id);
  CHECK(driver.paneText("Selection").contains("is spilled to %stack."));
  CHECK(driver.isInSight(views::View::Registers, id));
  CHECK(driver.isInSight(views::View::Cfg, id));

  const replay::StepIndex spill = driver.cursor().index();
  driver.press("Y");
  CHECK(driver.cursor().index() != spill);
  for (auto *pane : driver.window().findChildren<QTextBrowser *>())
    if (pane->accessibleName() == "Selection")
      Q_EMIT pane->anchorClicked(
          QRegularExpression(R"(cause:[\w/]+)").match(pane->toHtml()).captured());
  driver.waitUntil([&] { return driver.cursor().index() == spill; });
  CHECK(session.selected<trace::InstructionId>() == id);
}

TEST_CASE("a debug value that allocation sets aside is put back, and not said to move") {
  const QString path = writeFile("kept.c", "int g(int); int f(int a) { return g(a) + a; }");
  const QStringList chain = column(
      cglensJson({"why", path, "--instruction", "bb.0:DBG_VALUE", "--at", "after:virtregrewriter",
                  "--", "--target=x86_64-linux-gnu", "-O2", "-g"})["causes"],
      "summary");
  CHECK(chain.contains("It is put back into the code."));
  CHECK(chain.filter("moved to").isEmpty());
}

} // namespace cglens::test
