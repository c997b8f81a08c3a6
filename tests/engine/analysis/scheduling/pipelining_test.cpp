// The software pipeliner. Intervals and stages are those of LLVM's remarks, or of a SHOWS line.
#include "tests/support/tools.h"

#include "engine/analysis/scheduling/pipelining/pipelined_loops.h"
#include "engine/replay/navigation.h"

namespace cglens::test {
namespace {

namespace event = trace::event;
using Cycles = std::map<trace::InstructionId, trace::Issue>;

QJsonArray stepsOf(const QString &path, const QString &function, const QString &kind) {
  return cglensJson({"steps", path, "--function", function, "--kind", kind})["steps"].toArray();
}

QString figuresOf(const QJsonValue &schedule) {
  return QString("%1 %2 %3")
      .arg(schedule["interval"].toInt())
      .arg(schedule["last_stage"].toInt())
      .arg(schedule["kept"].toBool() ? "kept" : "left");
}

struct Tally {
  std::size_t loops = 0;
  std::size_t kept = 0;
  std::size_t edges = 0;
  std::size_t excused = 0; ///< Edges into what LLVM has pulled up, which need only be in order.
  std::size_t attempts = 0;
  std::size_t untold = 0;  ///< Loops that were tried, and have no attempts.
  std::size_t unnamed = 0; ///< Bounds for which no one resource accounts.
};

void checkEdges(const replay::ScheduleState &graph, const event::PipelineSchedule &schedule,
                Tally &tally) {
  Cycles cycles;
  for (const trace::Issue &issue : schedule.issues)
    cycles[issue.instruction] = issue;
  REQUIRE(cycles.size() == graph.units.size());
  const auto check = [&](const trace::Dependence &edge, trace::UnitNumber to,
                         std::uint32_t distance) {
    const trace::Issue &first = cycles.at(graph.units[edge.unit]->instruction);
    const trace::Issue &second = cycles.at(graph.units[to]->instruction);
    const std::uint32_t start = second.cycle + distance * schedule.interval.value_or(0);
    INFO("SU(" << edge.unit << ") to SU(" << to << ") at distance " << distance);
    ++tally.edges;
    tally.excused += second.pulledUp ? 1 : 0;
    CHECK(start >= first.cycle + (second.pulledUp ? 0 : edge.latency));
  };
  for (const trace::Unit *unit : graph.units)
    for (const trace::Dependence &edge : unit->preds)
      check(edge, unit->number, 0);
  for (const auto &[to, edge, distance] : graph.region->carried)
    check(edge, to, distance);
}

/// From the code alone: each value that one instruction of the loop takes from another has an edge.
void checkValuesHaveEdges(const replay::State &state) {
  std::map<std::int64_t, const trace::Unit *> defs;
  for (const trace::Unit *unit : state.schedule.units)
    for (const trace::Operand &operand : state[unit->instruction].operands)
      if (operand.kind == trace::OperandKind::VirtualRegister && operand.is(trace::Operand::Def))
        defs[operand.value] = unit;
  for (const trace::Unit *unit : state.schedule.units)
    for (const trace::Operand &operand : state[unit->instruction].operands)
      if (const auto def = defs.find(operand.value);
          state[unit->instruction].is(trace::Instruction::Phi) &&
          operand.kind == trace::OperandKind::VirtualRegister && !operand.is(trace::Operand::Def) &&
          def != defs.end() && !state[def->second->instruction].is(trace::Instruction::Phi))
        CHECK(std::ranges::any_of(
            state.schedule.region->carried, [&](const trace::CarriedEdge &carried) {
              return carried.to == unit->number && carried.edge.unit == def->second->number;
            }));
}

void checkLoops(const replay::Timeline &timeline, Tally &tally) {
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    if (const auto *bounds = timeline[index].as<event::PipelineBounds>()) {
      CHECK(bounds->interval == std::max(bounds->recurrenceBound, bounds->resourceBound));
      tally.unnamed += bounds->resource.empty() ? 1 : 0;
      tally.untold +=
          !bounds->order.empty() && timeline[index + 1].as<event::PipelineTry>() == nullptr ? 1 : 0;
    }
    tally.attempts += timeline[index].as<event::PipelineTry>() != nullptr ? 1 : 0;
    const auto *schedule = timeline[index].as<event::PipelineSchedule>();
    if (schedule == nullptr || schedule->byWindow)
      continue;
    INFO(timeline.info().name << " at step " << index);
    ++tally.loops;
    CHECK(schedule->refusal != event::PipelineSchedule::Refusal::Unknown);
    if (!schedule->kept)
      continue;
    ++tally.kept;
    const auto *found = timeline[index - 1].as<event::Remark>();
    REQUIRE(found != nullptr);
    CHECK(found->message.ends_with(fmt::format("Interval: {}, MaxStageCount: {}",
                                               schedule->interval.value_or(0),
                                               schedule->lastStage.value_or(0))));
    const replay::State state = timeline.stateAfter(index);
    checkEdges(state.schedule, *schedule, tally);
    checkValuesHaveEdges(state);
  }
}

} // namespace

TEST_CASE("one loop is pipelined, and another has a schedule but is left alone") {
  const QString path = example("pipeline-fir-hexagon.c");
  const QJsonArray fir = stepsOf(path, "fir", "pipeline.schedule");
  REQUIRE(fir.size() == 1);
  CHECK(figuresOf(fir[0]) == "2 1 kept");
  const QJsonArray left = stepsOf(path, "nopipe", "pipeline.schedule");
  REQUIRE(left.size() == 1);
  CHECK(figuresOf(left[0]) == "4 0 left");
  CHECK(left[0]["refusal"].toString() == "no-overlap");

  QStringList schedulers;
  for (const QJsonValue pick : stepsOf(path, "nopipe", "sched.pick"))
    if (pick["pass"] == "pipeliner")
      schedulers << pick["scheduler"].toString();
  schedulers.removeDuplicates();
  CHECK(schedulers == QStringList{"window-scheduler"});
}

TEST_CASE("a loop is pipelined on each other target, and the failures before it are told") {
  const auto [file, function, figures] = GENERATE(
      std::tuple{"scale-powerpc.c", "scale", "6 3 kept"},
      std::tuple{"scale-aarch64.c", "scale", "4 3 kept"},
      std::tuple{"dot-arm.c", "dot", "3 1 kept"}, std::tuple{"dot-arm.c", "scale", "0 0 left"});
  const QString path = recordAs("loop.cgtrace", input(QString("pipelining/") + file));
  CHECK(figuresOf(stepsOf(path, function, "pipeline.schedule").at(0)) == figures);
  const QJsonArray attempts = stepsOf(path, function, "pipeline.try");
  REQUIRE(!attempts.isEmpty());
  CHECK(attempts.first()["interval"] ==
        stepsOf(path, function, "pipeline.bounds").at(0)["interval"]);
  CHECK(column(attempts, "setback").count("none") == (QString(figures).endsWith("kept") ? 1 : 0));
  Tally tally;
  for (const auto &timeline : timelines(openTrace(path)))
    checkLoops(*timeline, tally);
  CHECK(tally.edges > 5);
}

TEST_CASE("every modulo schedule that is kept in real code satisfies its edges") {
  const auto [library, flags] =
      GENERATE(std::pair{"stb_image-hexagon", "-O2"},
               std::pair{"stb_image-aarch64",
                         "-O2 -aarch64-enable-pipeliner -mattr=+neoversen1 -mcpu=neoverse-n1"});
  Tally tally;
  for (const auto &timeline :
       timelines(record(realCode(library), QString(flags).split(' ') << "-stop-after=pipeliner")))
    checkLoops(*timeline, tally);
  INFO(fmt::format("{} loops, {} kept, {} edges, {} excused, {} attempts, {} untold, {} unnamed",
                   tally.loops, tally.kept, tally.edges, tally.excused, tally.attempts,
                   tally.untold, tally.unnamed));
  CHECK(tally.kept > 10);
  CHECK(tally.untold == 0);
}

TEST_CASE(
    "each instruction of the prologue, kernel and epilogue has its stage, under each expander") {
  const auto [path, flags] = GENERATE(
      std::pair{example("pipeline-fir-hexagon.c"), "--target=hexagon -O2"},
      std::pair{example("pipeline-fir-hexagon.c"),
                "--target=hexagon -O2 -mllvm -pipeliner-experimental-cg"},
      std::pair{input("pipelining/window-hexagon.c"),
                "--target=hexagon -O2 -mllvm -window-sched=force"},
      std::pair{input("pipelining/scale-aarch64.c"),
                "--target=aarch64 -mcpu=neoverse-n1 -O2 -mllvm -aarch64-enable-pipeliner -mllvm "
                "-pipeliner-mve-cg"});
  INFO(flags);
  const auto timeline = timelineOf(path, QString(flags).split(' '));
  const replay::StepIndex index = replay::findStep(*timeline, "pipeline.expand");
  const auto &expand = *(*timeline)[index].as<event::PipelineExpand>();
  const auto &schedule =
      *(*timeline)[replay::findStep(*timeline, "pipeline.schedule")].as<event::PipelineSchedule>();
  const replay::State state = timeline->stateAfter(index);
  const auto stagesIn = [&](const std::vector<trace::BlockId> &blocks) {
    std::set<std::uint32_t> stages;
    for (const trace::BlockId block : blocks)
      for (const trace::InstructionId id : state[block].code)
        if (const auto *place = timeline->derived<analysis::PipelinedLoops>().placeOf(id);
            place != nullptr && !state[id].is(trace::Instruction::Phi))
          stages.insert(place->issue.stage);
    return stages;
  };
  const std::uint32_t last = schedule.lastStage.value_or(0);
  CHECK((stagesIn({expand.kernel}).contains(0) && stagesIn({expand.kernel}).contains(last)));
  CHECK((stagesIn(expand.prologue).contains(0) && !stagesIn(expand.prologue).contains(last)));
  CHECK(stagesIn(expand.epilogue).contains(last));
  CHECK(std::ranges::count_if(timeline->children(index), [&](replay::StepIndex step) {
          return (*timeline)[step].editsCfg();
        }) > 2);
}

} // namespace cglens::test
