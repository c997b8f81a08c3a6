// What happens inside passes. The expected facts are those of each example's SHOWS line.
#include "tests/support/tools.h"

#include "app/helpers/files.h"

namespace cglens::test {
namespace {

/// The steps of a pass that edit the CFG, as "kind from to".
QStringList surgery(const QString &name, const QString &pass) {
  QStringList edits;
  for (const QJsonValue step : cglensJson({"steps", example(name)})["steps"].toArray()) {
    const QString kind = step["kind"].toString();
    if (step["pass"] == pass && (kind.startsWith("block.") || kind.startsWith("edge.")))
      edits << QStringList{kind,
                           step["block"].toString(),
                           step["from"].toString(),
                           step["to"].toString(),
                           column(step["successors"]).join(' '),
                           step["inferred"].toBool() ? "inferred" : ""}
                   .join(' ')
                   .simplified();
  }
  return edits;
}

} // namespace

TEST_CASE("a select's diamond is recorded edit by edit") {
  CHECK(surgery("inserter-select-diamond-sparc.ll", "finalize-isel") ==
        QStringList{"block.create bb.3", "block.create bb.4", "block.split bb.0 bb.4",
                    "edge.transfer bb.0 bb.4 bb.2 bb.1", "edge.add bb.0 bb.3", "edge.add bb.0 bb.4",
                    "edge.add bb.3 bb.4"});
}

TEST_CASE("a split and a merge that cancel out within one IR pass are both recorded") {
  const QStringList edits = surgery("ir-split-edge-cgp-aarch64.ll", "codegenprepare");
  CHECK(edits.first() == "block.create ok.split");
  CHECK(edits.contains("block.merge ok ok.split"));
  CHECK(edits.last() == "block.erase ok");
}

TEST_CASE("nearly every edit of the CFG in real code is seen before its pass ends") {
  std::size_t edits = 0;
  std::size_t late = 0;
  for (const auto &timeline : timelines(record(realCode("stb_image"))))
    for (const trace::Step &step : timeline->function().steps)
      if (step.editsCfg()) {
        ++edits;
        late += step.sighting == trace::Sighting::AtPassEnd ? 1 : 0;
      }
  REQUIRE(edits > 10'000);
  CHECK(late * 20 < edits);
}

TEST_CASE("a function that a module pass makes is recorded from there on") {
  const auto all = timelines(record(input("motion/outlined.ll")));
  REQUIRE(all.size() == 3);
  CHECK(all[2]->info().name == "OUTLINED_FUNCTION_0");
  CHECK(all[2]->stateAfter(0).level == trace::Level::Machine);
  const auto top = all[0]->children(std::nullopt);
  CHECK(std::ranges::any_of(top, [&](replay::StepIndex step) {
    return all[0]->pass(step).name == "machine-outliner" && all[0]->pass(step).wholeModule &&
           !all[0]->isIdle(step);
  }));
}

TEST_CASE("two recordings of one input are the same bytes") {
  for (const QString &path :
       {realCode("stb_truetype"), example("inserter-waterfall-loop-amdgpu.ll")}) {
    const QByteArray first = readFile(recordAs("first.cgtrace", path));
    CHECK((readFile(recordAs("second.cgtrace", path)) == first));
  }
}

TEST_CASE("every probe fires on some input") {
  qputenv("CGLENS_COUNT_PROBES", "1");
  std::map<QString, qlonglong> fired;
  const auto count = [&](const QString &path, const QStringList &flags = {}) {
    for (const QString &line :
         cglens(QStringList{"record", path, "-o", scratch("t.cgtrace"), "--"} + flags)
             .err.split('\n'))
      if (line.startsWith("probe "))
        fired[line.section(' ', 1, 1)] += line.section(' ', 2).toLongLong();
  };
  for (const QString &path :
       examples({"*.*"}) +
           QStringList{input("kill-amdgpu.ll"), input("dead-defs.mir"), input("ir-utilities.ll"),
                       input("faults/asm-needs-registers.c"), input("faults/branch-out-of-range.c"),
                       realCode("stb_image")})
    count(path);
  count(input("branching.ll"), {"-mtriple=x86_64", "-O0"});
  count(input("selection/double-double.ll"));
  count(input("faults/gisel-cannot-legalize.ll"));
  for (const QString flags : {"-mtriple=riscv32", "-mtriple=x86_64",
                              "-mtriple=aarch64 -global-isel -regbankselect-greedy"})
    count(input("selection/illegal-types.ll"), flags.split(' '));
  for (const QString flags : {"-mtriple=sparc", "-mtriple=r600", "-mtriple=x86_64 -O0"})
    count(input("selection/small-operands.ll"), flags.split(' '));
  for (const QString strategy : {"max-ilp", "max-memory-clause"})
    count(input("branching.ll"),
          {"-mtriple=amdgcn-amd-amdpal", "-mcpu=gfx900", "-amdgpu-sched-strategy=" + strategy});
  for (const char *name :
       {"remarks-on-ir.ll", "motion/outlined.ll", "motion/predicate-arm.ll", "occupancy-amdgpu.c"})
    count(input(name));
  for (const QString flags : {"--target=hexagon -mllvm -pipeliner-experimental-cg",
                              "--target=aarch64 -mcpu=neoverse-n1 -mllvm -aarch64-enable-pipeliner "
                              "-mllvm -pipeliner-mve-cg"})
    count(input("pipelining/scale-aarch64.c"), flags.split(' ') << "-O2");
  qunsetenv("CGLENS_COUNT_PROBES");

  const auto wrapped =
      QString(run("llvm-nm-22", {app::helperPath("cglens-record")}).out).count(" __wrap_");
  CHECK(std::ranges::count_if(
            fired, [](const auto &one) { return !one.first.startsWith("virtual:"); }) == wrapped);
  for (const auto &[name, times] : fired) {
    INFO(name.toStdString());
    CHECK(times > 0);
  }
}

TEST_CASE("when an edge of a large IR function is split, its PHIs change in that step") {
  int inputs = 0;
  for (const auto &timeline :
       timelines(record(realCode("stb_image"), {"-O2", "-stop-after=loop-reduce"}))) {
    replay::State state;
    for (const trace::Step &step : timeline->function().steps) {
      state.apply(step);
      const auto *split = step.as<trace::event::EdgeSplit>();
      if (split == nullptr)
        continue;
      for (const trace::InstructionId id : state[split->to].code)
        if (state[id].is(trace::Instruction::Phi)) {
          ++inputs;
          CHECK(std::ranges::count(state[id].operands, trace::Operand{trace::OperandKind::Block,
                                                                      split->between.index()}) > 0);
        }
    }
  }
  CHECK(inputs > 0);
}

} // namespace cglens::test
