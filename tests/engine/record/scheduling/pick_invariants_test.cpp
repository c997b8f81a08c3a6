// Every region of real code, checked against the order that LLVM ended up with.
#include "tests/support/tools.h"

#include "engine/analysis/scheduling/region_paths.h"

namespace cglens::test {
namespace {

using trace::Reason;
using trace::event::SchedPick;

struct Tally {
  std::size_t picks = 0;
  std::size_t inferred = 0;
  std::size_t unknown = 0;
};

bool isSound(const replay::ScheduleState &schedule) {
  std::set<trace::UnitNumber> earlier;
  for (const trace::UnitNumber unit : schedule.result->order) {
    for (const trace::Dependence &edge : schedule.units[unit]->preds)
      if (!earlier.contains(edge.unit) && edge.kind != trace::DependenceKind::Weak &&
          edge.kind != trace::DependenceKind::Cluster)
        return false; // Those two kinds are only wishes.
    earlier.insert(unit);
  }
  return std::ranges::equal(analysis::picksInOrder(schedule), schedule.result->order, {},
                            &SchedPick::unit);
}

/// The values of a comparison that LLVM made are read again, and must tell the same story.
bool valuesAgree(const trace::Comparison &one) {
  switch (one.reason) {
  case Reason::PhysReg:
  case Reason::BotPathReduce:
  case Reason::TopPathReduce:
  case Reason::ResourceDemand:
    return one.winnerValue > one.loserValue;
  case Reason::Weak:
  case Reason::Stall:
  case Reason::BotHeightReduce:
  case Reason::TopDepthReduce:
  case Reason::ResourceReduce:
    return one.winnerValue < one.loserValue;
  default:
    return one.reason != Reason::Unknown;
  }
}

/// By scheduler.
std::map<std::string, Tally> checkRegions(const std::shared_ptr<trace::Reader> &trace) {
  std::map<std::string, Tally> tallies;
  for (const trace::FunctionEntry &function : trace->functions()) {
    replay::State state;
    for (const trace::FunctionTrace steps = trace->read(function.id);
         const trace::Step &step : steps.steps) {
      state.apply(step);
      if (step.as<trace::event::SchedRegion>() != nullptr && !isSound(state.schedule))
        FAIL(function.info.name << ", step " << state.applied - 1);
      const auto *pick = step.as<SchedPick>();
      if (pick == nullptr)
        continue;
      if (!std::ranges::all_of(pick->comparisons, valuesAgree))
        FAIL(function.info.name << ", the values of step " << state.applied - 1);
      Tally &tally = tallies[state.schedule.region->scheduler];
      ++tally.picks;
      tally.inferred += step.inferred() ? 1 : 0;
      tally.unknown += pick->reason == Reason::Unknown ? 1 : 0;
    }
  }
  return tallies;
}

} // namespace

TEST_CASE("picks less backtracks are LLVM's final order on every scheduling example") {
  for (const QString &path : examples({"sdag-*", "misched-*", "postmisched-*", "post-ra-list-*"})) {
    INFO(path.toStdString());
    CHECK(!checkRegions(record(path)).empty());
  }
}

TEST_CASE("on stb_image for x86-64 each list scheduler's picks are sound and explained") {
  const QString scheduler = GENERATE("source", "list-burr", "list-hybrid", "list-ilp", "fast");
  INFO(scheduler.toStdString());
  const QStringList flags{"-O2", "-pre-RA-sched=" + scheduler};
  const QString trace = scratch("t.cgtrace");
  REQUIRE(cglens(QStringList{"record", realCode("stb_image"), "-o", trace, "--emit",
                             scratch("ours.s"), "--"} +
                 flags)
              .status == 0);
  CHECK((readFile(scratch("ours.s")) ==
         run("llc-22", flags + QStringList{realCode("stb_image"), "-o", "-"}).out));

  auto tallies = checkRegions(openTrace(trace));
  const Tally &list = tallies[scheduler.toStdString()];
  CHECK(list.picks > 20000);
  CHECK(list.unknown * 100 < list.picks);
  CHECK(tallies["machine-scheduler"].picks > 10000);
  CHECK(tallies["machine-scheduler"].inferred == 0);
}

TEST_CASE("on stb_image for AArch64 every pick is sound and explained") {
  const QStringList flags{"-O2", "-mcpu=cortex-a55"};
  const QString trace = scratch("t.cgtrace");
  REQUIRE(cglens(QStringList{"record", realCode("stb_image-aarch64"), "-o", trace, "--emit",
                             scratch("ours.s"), "--"} +
                 flags)
              .status == 0);
  CHECK((readFile(scratch("ours.s")) ==
         run("llc-22", flags + QStringList{realCode("stb_image-aarch64"), "-o", "-"}).out));

  auto tallies = checkRegions(openTrace(trace));
  CHECK(tallies["source"].picks > 20000);
  CHECK(tallies["source"].unknown == 0);
  for (const char *scheduler : {"machine-scheduler", "postmisched"}) {
    CHECK(tallies[scheduler].picks > 10000);
    CHECK(tallies[scheduler].inferred == 0);
  }
}

} // namespace cglens::test
