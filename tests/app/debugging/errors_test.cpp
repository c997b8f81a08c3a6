// Compilations that fail without a crash: LLVM's own errors, and rewrites that never end.
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"
#include <QLabel>

namespace cglens::test {

TEST_CASE("an error is a step and a finding at its source line, in the saved trace too") {
  const QByteArray source = readFile(input("faults/asm-needs-registers.c"));
  const QString path =
      writeFile("crowd.c", GENERATE(QByteArray(), QByteArray("\xEF\xBB\xBF")) + source);
  const QStringList flags = QStringList{"-m32", "-O2", "-S"} << GENERATE("-g0", "-g");
  REQUIRE(
      run("clang-22", flags + QStringList{path, "-o", "-"}).err.contains("crowd.c:4:16: error"));
  const QString trace = scratch("failed.cgtrace");
  const Result recorded = cglens(QStringList{"record", path, "-o", trace, "--"} + flags);
  CHECK(recorded.status == 3);
  CHECK(recorded.err.contains("crowd.c:4:16"));

  const QJsonValue findings = cglensJson({"check", trace}, 1)["findings"];
  REQUIRE(column(findings, "rule") == QStringList{"crash"});
  CHECK(findings[0]["pass"] == "greedy");
  CHECK((findings[0]["line"] == 4 && findings[0]["column"] == 16));
  const QJsonValue step = cglensJson({"steps", trace, "--kind", "crash"})["steps"][0];
  CHECK(step["cause"] == "error");
  CHECK(step["instruction"].toString().contains("INLINEASM"));
}

TEST_CASE("a branch that cannot reach is an error of its own function and instruction") {
  const QString path = writeFile("far.c", readFile(input("faults/branch-out-of-range.c")) +
                                              "int later(int a) { return a + 1; }\n");
  const QJsonValue steps = cglensJson(
      {"steps", path, "--kind", "crash", "--", "--target=aarch64-linux", "-O2", "-g", "-c"},
      3)["steps"];
  REQUIRE(column(steps, "function") == QStringList{"skip"});
  CHECK(steps[0]["message"] == "fixup value out of range");
  CHECK(steps[0]["instruction"].toString().startsWith("TB"));
  CHECK(steps[0]["line"] == 4);
}

TEST_CASE("an error elsewhere is not passed over in silence") {
  const QString path = writeFile("two.c", readFile(input("faults/asm-needs-registers.c")) +
                                              "int fine(int a) { return a; }\n");
  const Result result = cglens({"check", path, "--function", "fine"});
  CHECK(result.status == 3);
  CHECK(result.out.contains("but the compilation failed"));
}

TEST_CASE("the window opens on an error") {
  WindowDriver driver;
  driver.open(input("faults/asm-needs-registers.c"));
  CHECK(driver.cursor().step().kind() == "crash");
  CHECK(driver.rows(views::View::Source).at(3).line.mark == views::Mark::Faulty);
  driver.press("1");
  const std::vector<views::Line> &lines = cardOf(driver, "bb.0").lines;
  CHECK(std::ranges::find(lines, "INLINEASM", &views::Line::opcode)->mark == views::Mark::Faulty);
  CHECK(driver.window().banner().text().contains("LLVM reported an error"));
  CHECK(driver.paneText("What happened").contains("asm-needs-registers.c:4:16"));
}

TEST_CASE("rewrites that go round in a circle are stopped, and named") {
  const QString trace = scratch("loop.cgtrace");
  CHECK(cglens({"record", input("faults/combine-loop.ll"), "-o", trace}).status == 3);
  const QJsonValue crash = cglensJson({"steps", trace, "--kind", "crash"})["steps"][0];
  CHECK(crash["cause"] == "circle");
  CHECK(crash["index"].toInt() < 20'000);
  const QJsonArray steps = cglensJson({"steps", trace})["steps"].toArray();
  QStringList turn;
  for (const QJsonValue index : crash["cycle"].toArray())
    turn << steps[index.toInt()]["title"].toString();
  CHECK(turn.contains("sign_extend_inreg → and"));
  CHECK(cglensJson({"check", trace}, 1)["findings"][0]["summary"].toString().contains(
      "sign_extend_inreg → and"));
}

} // namespace cglens::test
