// Statements about ordinary programs, each beside LLVM's own word on it.
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"

#include "app/helpers/files.h"

#include <QPushButton>
#include <QToolButton>

namespace cglens::test {
namespace {

QString summaryAt(const QString &path, const QString &step, const QStringList &flags = {}) {
  return cglensJson(QStringList{"show", path, "--at", step, "--view", "cfg", "--"} +
                    flags)["step"]["summary"]
      .toString();
}

QStringList instructionsIn(const QByteArray &assembly) {
  static const QRegularExpression Instruction(R"(^\t([a-z].*?)\s*(?:(?:# |// |; |@ ).*)?$)",
                                              QRegularExpression::MultilineOption);
  QStringList lines;
  for (const auto &match : Instruction.globalMatch(assembly))
    lines << match.captured(1).simplified();
  return lines;
}

} // namespace

TEST_CASE("a pass that only sets the save point is not idle") {
  const QString path = input("faults/shrink-wrap-save-point.c");
  CHECK_THAT(summaryAt(path, "after:shrink-wrap").toStdString(),
             Catch::Contains("sets the save point to bb.1"));
  CHECK(!summaryAt(path, "after:shrink-wrap", runFlags(path) << "-g").contains("save point"));
}

TEST_CASE("a pass that calls itself an analysis is charged with what it edits") {
  const QString path =
      writeFile("guarded.c", "void fill(char *); void f(void) { char text[64]; fill(text); }");
  CHECK_THAT(summaryAt(path, "after:stack-protector", {"-O2", "-fstack-protector"}).toStdString(),
             Catch::StartsWith("stack-protector adds"));
}

TEST_CASE("the sweep finds nothing amiss on inputs of several targets") {
  const QString path =
      GENERATE(example("inserter-waterfall-loop-amdgpu.ll"), example("spill-after-eviction-x86.ll"),
               example("sdag-list-hybrid-cortex-a9.ll"), input("faults/pic-base.ll"),
               input("dead-defs.mir"));
  const QStringList lines = QString(run(app::helperPath("cglens-sweep"), {path}).out).split('\n');
  INFO(lines.join('\n').toStdString());
  CHECK(lines.filter("FAULT").isEmpty());
  CHECK(lines.contains("count\toutputs are llc's\t1"));
  CHECK(!lines.filter(QRegularExpression("change a function's text\t[1-9]")).isEmpty());
}

TEST_CASE("the final code is counted as it is emitted") {
  const QString target =
      GENERATE("x86_64-linux-gnu", "riscv32", "mipsel-linux-gnu", "thumbv7em-none-eabi", "wasm32");
  const QString path = example("dbg-struct-fragments.c");
  const QStringList flags{"--target=" + target, "-O2", "-g", "-S"};
  const qsizetype emitted =
      instructionsIn(run("clang-22", flags + QStringList{path, "-o", "-"}).out).size();
  INFO(target.toStdString());
  CHECK_THAT(summaryAt(path, "end", flags).toStdString(),
             Catch::Contains(fmt::format("The final code is {} instructions", emitted)));
}

TEST_CASE("the recorded assembly is in the syntax that was asked for") {
  const QStringList flags =
      GENERATE(QStringList{"-mtriple=x86_64", "-output-asm-variant=1"},
               QStringList{"-mtriple=riscv64", "-M=no-aliases", "-M=numeric"});
  const QString path =
      writeFile("sum.ll", "define i64 @sum(i64 %a, i64 %b) { %c = add i64 %a, %b ret i64 %c }");
  QStringList recorded;
  const auto timeline = timelineOf(path, flags);
  for (const trace::Assembly &one : timeline->function().assembly)
    if (one.instruction)
      recorded << views::qt(one.text).simplified();
  CHECK(recorded == instructionsIn(run("llc-22", flags + QStringList{path, "-o", "-"}).out));
}

TEST_CASE("the window shows the CPU in force, says that the flag lost, and overrides it") {
  const QByteArray body =
      "define i32 @ones(i32 %a) #0 { %n = call i32 @llvm.ctpop.i32(i32 %a) ret i32 %n }\n";
  const QString path =
      writeFile("own-cpu.ll", body + R"(attributes #0 = { "target-cpu"="x86-64" })");
  const QStringList flags{"-mtriple=x86_64", "-mcpu=skylake"};
  REQUIRE(!run("llc-22", flags + QStringList{path, "-o", "-"}).out.contains("popcnt"));
  WindowDriver driver;
  driver.open(path, flags);
  const QAction &button = *driver.window().commands().find("Target, CPU and flags…");
  CHECK(button.iconText().endsWith("x86-64"));
  CHECK(driver.window().banner().text().contains("-mcpu=skylake loses"));
  for (auto *offer : driver.window().banner().findChildren<QAbstractButton *>())
    if (offer->text() == "Override it")
      driver.click(offer);
  CHECK(button.iconText().endsWith("skylake"));
  CHECK(driver.cursor().timeline().function().assembly.at(1).text.starts_with("\tpopcnt"));
}

TEST_CASE("on AMDGPU the pressure is that of the VGPRs, against a limit that exists") {
  std::uint32_t highest = 0;
  const auto timeline = timelineOf(input("faults/vgpr-pressure.c"));
  for (const trace::Step &step : timeline->function().steps)
    if (const auto *pick = step.as<trace::event::SchedPick>(); pick != nullptr && pick->pressure) {
      REQUIRE(pick->pressure->limit <= 1024);
      if (pick->pressure->set.starts_with("VGPR"))
        highest = std::max(highest, pick->pressure->value);
    }
  CHECK(highest >= 36);
}

TEST_CASE(
    "what is in flight leaves out what an earlier wait has ended, and counts a load into LDS") {
  const auto lastWait = [](const char *name, const QString &counter) {
    const QStringList waits =
        QString(cglens({"steps", input(name), "--kind", "wait.insert"}).out).split("wait.insert");
    return waits.filter("In flight on " + counter).last().toStdString();
  };
  CHECK_THAT(lastWait("faults/wait-after-fence.ll", "vmcnt"),
             Catch::Contains("vmcnt: 1 operation: GLOBAL_LOAD"));
  CHECK_THAT(lastWait("faults/wait-lds-dma.ll", "vmcnt"),
             Catch::Contains("uses LDS, which the load GLOBAL_LOAD_LDS"));
}

TEST_CASE("outside its region, the scheduling graph has the instructions that its edges were of") {
  WindowDriver driver;
  driver.open(example("spill-after-eviction-x86.ll"));
  views::Session &session = driver.window().session();
  const replay::StepIndex then =
      driver.cursor().timeline().stateAfter(driver.cursor().timeline().last()).schedule.lastStep;
  const auto linesAt = [&](replay::StepIndex step) {
    session.goTo(step);
    driver.window().workspace().showView(views::View::Schedule);
    driver.settle();
    QStringList lines;
    for (const views::Card &card : graphOf(driver).cards)
      lines << card.lines.at(0).text;
    return lines;
  };
  const QStringList inRegion = linesAt(then);
  CHECK(inRegion.join(' ').contains('%'));
  CHECK(linesAt(SIZE_MAX) == inRegion);
}

TEST_CASE("a long block shows its whole epilogue when that is inserted, and a folded one says that "
          "it changed") {
  QByteArray source = "long g(long); long f(long a) { long v[9];";
  for (int index = 0; index < 9; ++index)
    source += QString("v[%1] = g(a + %1);").arg(index).toUtf8();
  source += "return g(v[0] ^ v[1]) ^ v[2] ^ v[3] ^ v[4] ^ v[5] ^ v[6] ^ v[7] ^ v[8] ^ v[0]; }";
  const QString path = writeFile("saves.c", source);
  const QString assembly = run("clang-22", {"-O2", "-S", path, "-o", "-"}).out;
  WindowDriver driver;
  driver.window().open({path, {"-O2"}}, "after:prologepilog");
  driver.settle();
  driver.press("1");
  CHECK(opcodesOf(cardOf(driver, "bb.0")).count("POP64r") == assembly.count("popq"));
  CHECK(assembly.count("popq") >= 6);
  driver.window().session().toggleFold(
      driver.cursor().state().layout(trace::Level::Machine).front());
  driver.settle();
  CHECK(cardOf(driver, "bb.0").lines.at(0).text.endsWith("changed"));
}

} // namespace cglens::test
