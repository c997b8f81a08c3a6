// What happens inside passes. The expected facts are those of each example's SHOWS line.
#include "tests/support/tools.h"

#include "app/helpers/files.h"
#include "views/thing.h"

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

void checkRegion(const replay::ScheduleState &schedule) {
  std::vector<trace::UnitNumber> order;
  order.reserve(schedule.picks.size());
  for (const trace::event::SchedPick *pick : schedule.picks)
    order.push_back(pick->unit);
  if (!order.empty() && !schedule.picks.front()->topDown)
    std::ranges::reverse(order);
  REQUIRE(order == schedule.result->order);

  std::set<trace::UnitNumber> earlier;
  for (const trace::UnitNumber unit : order) {
    const auto isMet = [&](const trace::Dependence &edge) { return earlier.contains(edge.unit); };
    REQUIRE(std::ranges::all_of(schedule.units[unit]->preds, isMet));
    earlier.insert(unit);
  }
}

/// Returns how many picks it checked.
std::size_t checkRegions(const std::shared_ptr<trace::Reader> &trace) {
  std::size_t picks = 0;
  for (const trace::FunctionEntry &function : trace->functions()) {
    replay::State state;
    for (const trace::FunctionTrace steps = trace->read(function.id);
         const trace::Step &step : steps.steps) {
      state.apply(step);
      if (step.as<trace::event::SchedRegion>() != nullptr) {
        checkRegion(state.schedule);
        picks += state.schedule.picks.size();
      }
    }
  }
  return picks;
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

TEST_CASE("edits of the CFG are seen as they happen in IR and in machine code") {
  const auto [name, pass, edit] = GENERATE(table<const char *, const char *, const char *>({
      {"ir-delete-dead-block.ll", "unreachableblockelim", "block.erase orphan"},
      {"ir-merge-into-predecessor-cgp.ll", "codegenprepare", "block.merge next entry"},
      {"ir-split-block-expand-memcmp.ll", "expand-memcmp", "block.split entry endblock"},
      {"ir-split-predecessors-loop-simplify.ll", "loop-simplify", "edge.add side loop.preheader"},
      {"critical-edge-machine-sink-x86.ll", "machine-sink", "edge.remove bb.0 bb.2"},
      {"critical-edge-phi-elimination-x86.ll", "phi-node-elimination", "edge.add bb.3 bb.2"},
      {"mir-run-one-pass-riscv.mir", "tailduplication", "block.erase bb.3"},
      {"inserter-shift-loop-msp430.ll", "finalize-isel", "edge.transfer bb.0 bb.4 bb.2 bb.1"},
      {"inserter-llsc-xchg-ppc.ll", "finalize-isel", "edge.add bb.1 bb.1"},
      {"postra-locrmux-branch-systemz.ll", "systemz-post-rewrite", "block.split bb.0 bb.1"},
  }));
  const QStringList edits = surgery(name, pass);
  INFO(name << ": " << edits.join("; ").toStdString());
  CHECK(edits.contains(edit));
}

TEST_CASE("a glue chain is one unit that lists its opcodes top first") {
  const QJsonValue units = cglensJson({"show", example("sdag-call-glue-chain-x86.ll"), "--at",
                                       "after:x86-isel", "--view", "schedule"})["units"];
  CHECK(units.toArray().size() == 6);
  CHECK(column(units[3]["nodes"]) ==
        QStringList{"CopyToReg", "CopyToReg", "CALL64pcrel32", "ADJCALLSTACKUP64", "CopyFromReg"});
  CHECK(column(units[5]["nodes"]) == QStringList{"ADJCALLSTACKDOWN64"});
  CHECK(units[3]["preds"][column(units[3]["preds"], "unit").indexOf("5")]["kind"] == "order");
}

TEST_CASE("units and edges carry the itinerary's latencies") {
  std::map<QString, QJsonValue> units;
  for (const QJsonValue unit : cglensJson({"show", example("sdag-itinerary-latency-cortex-a9.ll"),
                                           "--at", "after:arm-isel", "--view", "schedule"})["units"]
                                   .toArray())
    units[unit["nodes"][0].toString()] = unit;
  CHECK(units["VDIVS"]["latency"] == 16);
  CHECK(units["VADDS"]["latency"] == 5);
  CHECK(units["VMULS"]["latency"] == 6);
  QStringList edges = column(units["VMULS"]["preds"], "latency");
  edges.sort();
  CHECK(edges == QStringList{"15", "4"});
}

TEST_CASE("the scheduler's ways round a live register are steps") {
  const auto stepsOf = [](const char *name, const char *kind) {
    return cglensJson({"steps", example(name), "--kind", kind})["steps"];
  };
  const QJsonValue clone = stepsOf("sdag-eflags-clone-x86.ll", "sched.clone").toArray().at(0);
  CHECK((clone["original"] == 2 && clone["unit"] == 9));
  CHECK(
      column(stepsOf("sdag-eflags-unfold-load-x86.ll", "sched.unfold").toArray().at(0)["units"]) ==
      QStringList{"9", "10"});
  CHECK(
      column(
          stepsOf("sdag-eflags-cross-class-copy-x86.ll", "sched.copy").toArray().at(0)["units"]) ==
      QStringList{"7", "8"});
}

TEST_CASE("picks less backtracks are LLVM's final order and respect every edge") {
  for (const QString &path : examples({"sdag-*"})) {
    INFO(path.toStdString());
    CHECK(checkRegions(record(path)) > 0);
  }
  CHECK(checkRegions(record(realCode("stb_image"), {"-O2"})) > 20000);
}

TEST_CASE("each SelectionDAG scheduler is recorded under its own name") {
  for (const QString name :
       {"source", "list-burr", "list-hybrid", "list-ilp", "fast", "linearize", "vliw-td"}) {
    INFO(name.toStdString());
    const auto trace =
        record(input("branching.ll"), {name == "vliw-td" ? "-mtriple=hexagon" : "-mtriple=aarch64",
                                       "-pre-RA-sched=" + name});
    CHECK((checkRegions(trace) > 0) == (name != "linearize"));
    const auto timeline = timelines(trace).front();
    const auto &steps = timeline->function().steps;
    CHECK(views::qt(std::ranges::find(steps, "sched.build", &trace::Step::kind)
                        ->schedule->opens->scheduler) == name);
  }
}

TEST_CASE("a function that a module pass makes is recorded from there on") {
  const auto all = timelines(record(input("outlined.ll")));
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
    record(path);
    const QByteArray first = readFile(scratch("recorded.cgtrace"));
    record(path);
    CHECK((readFile(scratch("recorded.cgtrace")) == first));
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
       examples({"*.*"}) + QStringList{input("kill-amdgpu.ll"), realCode("stb_image")})
    count(path);
  count(input("branching.ll"), {"-mtriple=x86_64", "-O0"});
  qunsetenv("CGLENS_COUNT_PROBES");

  const auto wrapped =
      QString(run("llvm-nm-22", {app::helperPath("cglens-record")}).out).count(" __wrap_");
  CHECK(std::ssize(fired) == wrapped);
  for (const auto &[name, times] : fired) {
    INFO(name.toStdString());
    CHECK(times > 0);
  }
}

} // namespace cglens::test
