// The lab's schedulers against brute force, and against the real back end.
#include "engine/lab/scheduling/exact_search.h"
#include "engine/lab/scheduling/list_scheduler.h"
#include "tests/support/tools.h"

#include <numeric>
#include <random>
#include <span>

namespace cglens::test {

namespace {

using trace::UnitNumber;
using Order = std::vector<UnitNumber>;

lab::Problem randomProblem(std::mt19937 &random) {
  const auto below = [&](std::uint32_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
  };
  std::vector<trace::Unit> units(2 + below(7));
  std::vector<lab::Value> values;
  std::vector<lab::Hold> holds;
  std::vector<std::uint32_t> ranks;
  for (UnitNumber unit; unit < units.size(); ++unit) {
    units[unit].number = unit;
    ranks.push_back(unit);
    units[unit].latency = below(4);
    units[unit].exitLatency = below(2) * below(5);
    Order users;
    for (UnitNumber user(unit + 1); user < units.size(); ++user)
      if (below(4) == 0)
        units[users.emplace_back(user)].preds.push_back({unit, {}, below(5)});
    if (!users.empty() && below(3) > 0) {
      values.push_back({unit, users});
    } else if (!users.empty()) {
      holds.push_back({"$flags", unit, users});
      for (UnitNumber rival; rival < units.size(); ++rival)
        if (rival != unit && below(3) == 0)
          holds.back().rivals.push_back(rival);
    }
  }
  return {units, values, holds, ranks};
}

/// The model as the manual states it. Absent for an order that it does not allow.
std::optional<std::pair<std::uint32_t, std::uint32_t>>
cyclesAndPressure(const lab::Problem &problem, const Order &order) {
  Order at(order.size());
  for (UnitNumber index; index < order.size(); ++index)
    at[order[index]] = index;
  std::vector<std::uint32_t> issue(order.size());
  std::uint32_t free = 0;
  std::uint32_t cycles = 0;
  for (const UnitNumber number : order) {
    const trace::Unit &unit = problem.units()[number];
    for (const trace::Dependence &edge : unit.preds) {
      if (at[edge.unit] > at[number])
        return std::nullopt;
      free = std::max(free, issue[edge.unit] + edge.latency);
    }
    issue[number] = free;
    free += unit.latency > 0 ? 1 : 0;
    cycles = std::max({cycles, free, issue[number] + unit.exitLatency});
  }
  const auto lastOf = [&](const Order &users) {
    return at[std::ranges::max(users, {}, [&](UnitNumber user) { return at[user]; })];
  };
  for (const lab::Hold &hold : problem.holds())
    for (const UnitNumber rival : hold.rivals)
      if (at[hold.def] < at[rival] && at[rival] < lastOf(hold.users))
        return std::nullopt;
  Order live(order.size());
  for (const lab::Value &value : problem.values())
    for (std::uint32_t index = at[value.def]; index < lastOf(value.users); ++index)
      ++live[index];
  return std::pair(cycles, std::ranges::max(live));
}

std::vector<lab::Subject> subjectsOf(const std::shared_ptr<const replay::Timeline> &timeline) {
  std::vector<lab::Subject> subjects;
  for (replay::StepIndex step = 0; step < timeline->size(); ++step)
    if (const auto *region = (*timeline)[step].as<trace::event::SchedRegion>();
        region != nullptr && !region->order.empty())
      subjects.emplace_back(timeline, step);
  return subjects;
}

void pickAtRandom(lab::Attempt &attempt, std::mt19937 &random) {
  for (bool moved = true; moved;) {
    Order open;
    for (UnitNumber unit; unit < attempt.problem().size(); ++unit)
      if (!attempt.board().isPicked(unit) && !attempt.vetoOf(unit))
        open.push_back(unit);
    moved = !open.empty();
    if (moved)
      attempt.pick(open[random() % open.size()], trace::Reason::ByHand);
  }
}

/// Forces random orders on the real back end, and says how many.
int forceRandomOrders(const QString &trace, std::size_t most, std::mt19937 &random) {
  std::vector<lab::Subject> subjects;
  for (const auto &timeline : timelines(openTrace(trace)))
    std::ranges::copy_if(subjectsOf(timeline), std::back_inserter(subjects), &lab::Subject::isDag);
  std::ranges::sort(subjects, std::greater(),
                    [](const lab::Subject &one) { return one.origin().dag.nodes.size(); });
  int forced = 0;
  for (const lab::Subject &subject : std::span(subjects).first(std::min(most, subjects.size()))) {
    const bool clusters = random() % 3 > 0;
    lab::Attempt attempt(subject, {clusters}, random() % 2 == 0);
    pickAtRandom(attempt, random);
    if (!attempt.board().isComplete())
      continue;
    const auto run = branch(trace, {.function = subject.timeline()->info().name,
                                    .order = {{subject.region().id, attempt.order(), clusters}},
                                    .withoutLaterSchedulers = true});
    Order emitted;
    trace::RegionId region;
    for (const trace::Step &step : run->function().steps) {
      if (step.schedule && step.schedule->opens) {
        region = step.schedule->opens->id;
        CHECK(step.schedule->opens->strategy.empty());
      }
      if (const auto *emit = step.as<trace::event::SchedEmit>();
          emit != nullptr && emit->unit && region == subject.region().id &&
          std::ranges::count(emitted, *emit->unit) == 0)
        emitted.push_back(*emit->unit);
      if (const auto *closed = step.as<trace::event::SchedRegion>();
          closed != nullptr && region == subject.region().id)
        CHECK(closed->order == attempt.order());
    }
    Order expected = attempt.order();
    std::erase_if(expected,
                  [&](UnitNumber unit) { return std::ranges::count(emitted, unit) == 0; });
    CHECK((emitted == expected && !emitted.empty()));
    ++forced;
  }
  return forced;
}

} // namespace

TEST_CASE("the exact search equals brute force up to 8 units") {
  std::mt19937 random(7);
  int impossible = 0;
  for (int round = 0; round < 250; ++round) {
    const lab::Problem problem = randomProblem(random);
    Order order(problem.size());
    std::iota(order.begin(), order.end(), UnitNumber());
    std::pair least(UINT32_MAX, UINT32_MAX);
    do
      if (const auto score = cyclesAndPressure(problem, order))
        least = {std::min(least.first, score->first), std::min(least.second, score->second)};
    while (std::ranges::next_permutation(order).found);

    INFO("round " << round);
    const lab::Found fastest = searchExactly(problem, lab::Goal::Cycles, [] { return false; });
    const lab::Found leanest = searchExactly(problem, lab::Goal::Pressure, [] { return false; });
    REQUIRE((fastest.exhausted && leanest.exhausted));
    REQUIRE(fastest.order.empty() == (least.first == UINT32_MAX));
    impossible += fastest.order.empty() ? 1 : 0;
    if (fastest.order.empty())
      continue;
    CHECK(cyclesAndPressure(problem, fastest.order).value().first == least.first);
    CHECK(cyclesAndPressure(problem, leanest.order).value().second == least.second);
    CHECK(std::pair(fastest.bound, leanest.bound) == least);
  }
  CHECK(impossible > 0);
}

TEST_CASE("every rule schedules every region legally, from either end") {
  std::size_t waysOut = 0;
  std::size_t gaveUp = 0;
  QStringList paths = examples({"sdag-*.ll", "misched-*.ll"});
  for (const QString &path : paths << realCode("stb_truetype"))
    for (const auto &timeline : timelines(record(path)))
      for (const lab::Subject &subject :
           timeline->size() < 2500 ? subjectsOf(timeline) : std::vector<lab::Subject>())
        for (const int way : {0, 1, 2, 3, 4, 5}) {
          INFO(path.toStdString() << ' ' << timeline->info().name << " step " << subject.lastStep()
                                  << " way " << way);
          lab::Attempt attempt(subject, {}, way < 3);
          REQUIRE(finish(attempt, static_cast<lab::Rule>(way % 3)));
          const lab::Score score = attempt.board().score();
          REQUIRE((cyclesAndPressure(attempt.problem(), attempt.order()) ==
                   std::pair(score.cycles, score.pressure)));
          waysOut += attempt.hasAddedUnits() ? 1 : 0;
          if (way == 0 && attempt.problem().size() <= lab::MostUnitsToSearch) {
            const lab::Found found =
                searchExactly(attempt.problem(), lab::Goal::Cycles, [] { return true; });
            REQUIRE(found.bound <= score.cycles);
            gaveUp += found.exhausted ? 0 : 1;
          }
        }
  CHECK(waysOut > 0);
  CHECK(gaveUp > 0);
}

TEST_CASE("no order of the flags example does without a clone or a copy") {
  const lab::Subject subject(timelineOf(example("sdag-eflags-clone-x86.ll")), 0);
  CHECK(subject.llvmAddedUnits());
  const lab::Found found = searchExactly(lab::Attempt(subject, {}, true).problem(),
                                         lab::Goal::Cycles, [] { return false; });
  CHECK((found.exhausted && found.order.empty()));
}

TEST_CASE("a forced order is the order that LLVM emits") {
  std::mt19937 random(11);
  int forced = 0;
  for (const QString &path : examples({"sdag-*.ll", "misched-*.ll", "post*.ll"})) {
    INFO(path.toStdString());
    forced += forceRandomOrders(recordAs("parent.cgtrace", path), 2, random);
  }
  const QString calls = writeFile("calls.ll", R"(define i32 @f(double %a, double %b, i32 %n) {
  %x = frem double %a, %b
  %y = frem double %b, %a
  %z = frem double %x, %y
  %c = fcmp olt double %z, %a
  %m = add i32 %n, 7
  %r = select i1 %c, i32 %m, i32 %n
  ret i32 %r
})");
  for (const QString triple :
       {"x86_64", "armv7a-none-eabi", "thumbv6m-none-eabi", "aarch64", "riscv32"})
    for (int round = 0; round < 4; ++round)
      forced +=
          forceRandomOrders(recordAs("parent.cgtrace", calls, {"-mtriple=" + triple}), 1, random);
  CHECK(forced > 30);
}

} // namespace cglens::test
