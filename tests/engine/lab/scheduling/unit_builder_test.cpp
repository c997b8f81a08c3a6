// The lab's units against those that LLVM built from the same DAG.
#include "engine/lab/scheduling/load_clusters.h"
#include "engine/lab/scheduling/subject.h"
#include "engine/lab/scheduling/unit_builder.h"
#include "tests/support/tools.h"

namespace cglens::test {

namespace {

struct Tally {
  std::size_t dags = 0;
  std::size_t clusters = 0;
  std::size_t registerEdges = 0;
  std::size_t longEdges = 0;
};

/// The builder is given the DAG as it was before LLVM built any unit.
void compareEveryDag(const std::shared_ptr<trace::Reader> &trace, Tally &tally) {
  for (const auto &timeline : timelines(trace)) {
    replay::State state;
    std::optional<std::vector<trace::Unit>> ours;
    for (const trace::Step &step : timeline->function().steps) {
      if (step.schedule && step.schedule->answers) {
        lab::WorkingDag dag(state.dag, *step.schedule->answers);
        tally.clusters += lab::clusterLoads(dag).size();
        ours = lab::buildUnits(dag, replay::Names(state, timeline->subtarget(state)));
      }
      state.apply(step);
      if (step.as<trace::event::SchedBuild>() == nullptr || !ours)
        continue;
      std::vector<trace::Unit> theirs;
      for (const trace::Unit *unit : state.schedule.units) {
        theirs.emplace_back(*unit).preference = {};
        for (const trace::Dependence &edge : unit->preds) {
          tally.registerEdges += edge.reg.empty() ? 0 : 1;
          tally.longEdges += edge.latency > 1 ? 1 : 0;
        }
      }
      INFO(timeline->info().name << " at step " << state.applied - 1 << ", unit "
                                 << std::ranges::mismatch(theirs, *ours).in1 - theirs.begin());
      REQUIRE((theirs == *ours || state.schedule.region->scheduler == "linearize"));
      ++tally.dags;
      ours.reset();
    }
  }
}

} // namespace

TEST_CASE("the lab builds LLVM's units and edges for every example") {
  Tally tally;
  for (const QString &path : examples({"*.ll", "*.c"})) {
    INFO(path.toStdString());
    compareEveryDag(record(path), tally);
  }
  CHECK(tally.clusters > 0);
  CHECK(tally.registerEdges > 0);
}

TEST_CASE("the lab builds LLVM's units and edges for stb_image on x86-64") {
  Tally tally;
  compareEveryDag(record(realCode("stb_image")), tally);
  CHECK(tally.dags > 4000);
  CHECK(tally.clusters > 10);
  CHECK(tally.registerEdges > 1000);
}

TEST_CASE("the lab builds LLVM's units and edges for stb_image on Cortex-A9") {
  Tally tally;
  compareEveryDag(record(realCode("stb_image-cortex-a9"), {"-O2", "-pre-RA-sched=list-hybrid"}),
                  tally);
  CHECK(tally.dags > 3000);
  CHECK(tally.clusters > 100);
  CHECK(tally.longEdges > 1000);
}

TEST_CASE("with clustering off each load is a unit, and a changed latency reaches its edges") {
  const lab::Subject subject(timelineOf(example("sdag-load-cluster-arm.ll")), 0);
  const lab::Built clustered = subject.build({});
  CHECK(clustered.clusters.at(0).offsets == std::vector<std::int64_t>{4, 8, 12});
  CHECK(clustered.units.at(2).latency == 3);
  CHECK(subject.build({.clusters = false}).units.size() == clustered.units.size() + 2);

  const lab::Settings slow{.latencies = {{lab::keyOf(clustered.units[2]), 20}}};
  const auto cyclesWith = [&](const lab::Settings &settings) {
    return subject
        .scoreOfLlvm(lab::buildProblem(subject.build(settings).units, subject.unitSource()),
                     settings)
        .cycles;
  };
  CHECK(cyclesWith({}) < 20);
  CHECK(cyclesWith(slow) > 20);
}

} // namespace cglens::test
