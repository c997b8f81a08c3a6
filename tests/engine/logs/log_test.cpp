// Logs of other compilers, opened as traces.
#include "tests/support/window_driver.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/replay/names.h"
#include "engine/replay/navigation.h"
#include "views/thing.h"

#include <deque>
#include <random>

namespace cglens::test {
namespace {

QString logOf(const QString &tool, const QStringList &flags, const QString &name = "run.log") {
  run("sh", QStringList{"-c", R"(exec "$@" 2>"$0")", scratch(name), tool} + flags +
                QStringList{"-o", scratch("output")});
  return scratch(name);
}

/// Each block with its edges and live-ins, and then its opcodes.
QStringList shapeAt(const replay::Cursor &cursor, bool withLiveIns) {
  const replay::State &state = cursor.state();
  const analysis::FlowGraph graph(state);
  QStringList lines;
  for (const trace::BlockId block : state.layout(state.level)) {
    const trace::Block &header = *state[block].header;
    lines << views::qt(cursor.names().heading(block) + " -> " + cursor.names().successors(header) +
                       " / " + (withLiveIns ? cursor.names().liveIns(header) : ""));
    for (const trace::Successor &next : header.successors)
      if (graph.fallsThrough({block, next.block}))
        lines.back() += " falls through";
    for (const trace::InstructionId id : state[block].code)
      lines << views::qt(state[id].opcode);
  }
  return lines;
}

/// Gives how many passes were compared.
std::size_t checkAgainstRecording(const QString &path, const QStringList &flags,
                                  const char *printing) {
  INFO(path.toStdString() << " " << flags.join(' ').toStdString() << " " << printing);
  const auto logged =
      timelines(record(logOf("llc-22", flags + QString(printing).split(' ') << path)));
  std::size_t compared = 0;
  for (const auto &recorded : timelines(record(path, flags))) {
    const auto same = std::ranges::find(logged, recorded->info().name,
                                        [](const auto &one) { return one->info().name; });
    REQUIRE(same != logged.end());
    std::map<std::string, std::deque<replay::StepIndex>> ends; // A loop pass has several.
    for (const replay::StepIndex step : recorded->children(std::nullopt))
      ends[recorded->pass(step).spelling()].push_back(step);
    replay::Cursor ours(recorded);
    replay::Cursor theirs(*same);
    for (replay::StepIndex step = 1; step < (*same)->size(); ++step) {
      const std::string pass = (*same)->pass(step).spelling();
      if (ends[pass].empty())
        continue;
      INFO(recorded->info().name << " after " << pass);
      ours.moveTo(ends[pass].front());
      ends[pass].pop_front();
      theirs.moveTo(step);
      const bool printed = ours.state().facts.tracksLiveness; // LLVM prints live-ins only then.
      REQUIRE(shapeAt(theirs, printed).join('\n').toStdString() ==
              shapeAt(ours, printed).join('\n').toStdString());
      ++compared;
    }
  }
  return compared;
}

QJsonValue stepsOfLog(const QString &log) { return cglensJson({"steps", log})["steps"]; }

} // namespace

TEST_CASE("a log gives the same blocks, edges and opcodes after every pass as a recording") {
  const QString path = scratch("options.ll");
  for (const QString target : {"x86_64", "aarch64", "riscv32", "thumbv7m", "hexagon", "sparc"}) {
    REQUIRE(run("clang-22", {"--target=" + target, "-O2", "-g", "-fno-unroll-loops", "-S",
                             "-emit-llvm", input("options.c"), "-o", path})
                .status == 0);
    CHECK(checkAgainstRecording(path, {"-O2"}, "-print-after-all -print-loop-func-scope") > 200);
  }
  CHECK(checkAgainstRecording(gpuKernel(), {"-O2"}, "-print-after-all -print-loop-func-scope") >
        100);
  CHECK(checkAgainstRecording(input("branching.ll"), {"-mtriple=x86_64"},
                              "-print-after-all -print-before-all -print-module-scope") > 70);
}

TEST_CASE("a log of real code gives the same CFG as a recording", "[.real-logs]") {
  for (const char *name : {"stb_truetype", "stb_truetype-aarch64", "stb_truetype-riscv64"}) {
    // With debug info, llc takes minutes to print the log.
    REQUIRE(run("opt-22", {"-strip-debug", realCode(name), "-o", scratch("plain.bc")}).status == 0);
    WARN(checkAgainstRecording(scratch("plain.bc"), {"-O2"},
                               "-print-after-all -print-loop-func-scope"));
  }
}

TEST_CASE("logs of other compilers open, with a step for each pass") {
  const QString rust =
      writeFile("sum.rs", "pub fn sum(a: &[u32]) -> u32 { a.iter().map(|x| x * 3).sum() }\n");
  for (const QString printing : {"-print-after-all", "-print-changed"})
    for (const QString tool : {"clang-14", "clang-19", "clang-22", "rustc"}) {
      INFO(tool.toStdString() << " " << printing.toStdString());
      const bool isRust = tool == "rustc";
      const QString log = logOf(
          tool, isRust ? QStringList{"-O", "--crate-type=lib", "--emit=asm", "-Ccodegen-units=1",
                                     "-Cllvm-args=" + printing, rust}
                       : QStringList{"-O2", "-g", "-S", "-mllvm", printing, input("options.c")});
      const QJsonValue steps = stepsOfLog(log);
      CHECK(column(steps, "function").filter(isRust ? "3sum" : "choose").size() > 50);
      CHECK(column(steps, "pass").contains("SROAPass"));
      if (printing == "-print-after-all")
        CHECK(column(steps, "pass").contains("greedy"));
      for (const QJsonValue step : steps.toArray())
        REQUIRE(step["inferred"] == true);
    }
}

TEST_CASE("an instruction keeps its identity in a log where LLVM's own does") {
  const QString path = example("spill-across-call-x86.ll");
  const QString log = logOf("llc-22", runFlags(path) << "-print-after-all" << path);
  const auto changesIn = [](const QString &input, const QString &pass) {
    const auto idsAt = [&](const QString &step) {
      QStringList ids;
      for (const QJsonValue block :
           cglensJson({"show", input, "--at", step, "--view", "listing"})["blocks"].toArray())
        ids << column(block["instructions"], "id");
      return ids;
    };
    const QStringList before = idsAt("before:" + pass);
    QList<qsizetype> places;
    for (const QString &id : idsAt("after:" + pass))
      places << before.indexOf(id);
    return places;
  };
  for (const char *pass : {"twoaddressinstruction", "machine-scheduler", "prologepilog"})
    CHECK(changesIn(log, pass) == changesIn(path, pass));
}

TEST_CASE("a PHI in a log is erased, and not taken for the copy in its place") {
  const QJsonValue steps =
      stepsOfLog(logOf("clang-22", {"--target=mips-linux-gnu", "-O1", "-S", "-mllvm",
                                    "-print-after=livevars,phi-node-elimination", "-mllvm",
                                    "-filter-print-funcs=blend", input("options.c")}));
  CHECK(column(steps, "summary").last().contains("erases PHI"));
}

TEST_CASE("a loop pass that prints only its loop is not called idle, nor its work another's") {
  const QJsonValue steps =
      stepsOfLog(logOf("clang-22", {"-O2", "-S", "-mllvm", "-print-after-all", "-mllvm",
                                    "-filter-print-funcs=blend", input("options.c")}));
  const qsizetype at = column(steps, "pass").lastIndexOf("loop-reduce");
  CHECK(steps[at]["changed"].isNull());
  CHECK(steps[at + 1]["summary"].toString().contains("with the loop passes before it"));
}

TEST_CASE("a log that ends in a crash, or is cut anywhere, opens up to there") {
  const QString path = writeFile(
      "stop.ll", "define void @f(i32 %x) {\n  call void @llvm.x86.wrpkru(i32 %x)\n  ret void\n}\n");
  const QJsonArray steps =
      stepsOfLog(logOf("llc-22", {"-mtriple=aarch64", "-print-after-all", path})).toArray();
  CHECK(steps.last()["kind"] == "crash");
  CHECK(steps.last()["message"].toString().startsWith("Cannot select"));
  CHECK(steps.last()["pass"] == "aarch64-instruction-selection");

  const QByteArray whole =
      readFile(logOf("llc-22", {"-mtriple=x86_64", "-print-after-all", input("branching.ll")}));
  const QStringList passes = column(stepsOfLog(scratch("run.log")), "pass");
  std::mt19937 random(20);
  for (int round = 0; round < 10; ++round) {
    const QStringList part = column(
        stepsOfLog(writeFile("cut.log", whole.left(static_cast<qsizetype>(
                                            whole.size() / 8 + random() % (whole.size() / 2))))),
        "pass");
    CHECK(part.size() > 5);
    CHECK(part.size() < passes.size());
  }
  CHECK(column(stepsOfLog(
                   writeFile("dos.txt", "\xEF\xBB\xBF" + QByteArray(whole).replace("\n", "\r\n"))),
               "pass") == passes);
  CHECK(column(stepsOfLog(writeFile("run.gz", run("gzip", {"-c"}, whole).out)), "pass") == passes);
  CHECK(cglens({"steps", "-"}, whole).out.contains("greedy"));
}

TEST_CASE("what a log cannot tell is refused, and what it can is compared and drawn") {
  const QStringList flags{"-mtriple=x86_64", "-print-after-all",
                          example("spill-across-call-x86.ll")};
  const QString log = logOf("llc-22", flags);
  for (const char *command : {"check", "flow", "coverage"})
    checkRefused({command, log}, {"is a log"});
  checkRefused({"steps", log, "--", "-O2"}, {"takes no flags"});
  checkRefused({"reproduce", log, "--before", "greedy", "-o", scratch("t.mir")}, {"log"});
  checkRefused({"steps", logOf("clang-22",
                               {"-O2", "-S", "-mllvm", "-print-changed=diff", input("options.c")},
                               "diff.log")},
               {"-print-changed=diff"});
  CHECK(cglensJson({"show", log, "--at", "end", "--view", "dag"})["notice"].toString().startsWith(
      "A log has only"));
  CHECK(cglensJson({"diff", log, log})["first"].isNull());
  const QString other =
      logOf("llc-22", flags + QStringList{"-enable-shrink-wrap=false", "-frame-pointer=all"},
            "other.log");
  CHECK(cglensJson({"diff", log, other}, 1)["first"].isObject());
  CHECK(cglens({"export", log, "--at", "after:prologepilog", "--view", "cfg", "-o", "-"})
            .out.contains("PUSH64r"));

  WindowDriver driver;
  driver.window().open({.input = log}, "after:prologepilog");
  driver.settle();
  CHECK(driver.painted(views::View::Listing).join(' ').contains("PUSH64r"));
}

} // namespace cglens::test
