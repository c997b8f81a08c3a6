// Through the helper process, as the window uses it.
#include "tests/support/tools.h"

#include "app/helpers/layout_client.h"

#include <QTest>

#include <csignal>

namespace cglens::test {
namespace {

layout::Problem randomProblem(std::mt19937 &random, std::uint32_t boxes) {
  layout::Problem problem;
  for (std::uint32_t box = 0; box < boxes; ++box) {
    problem.sizes.push_back(
        {static_cast<double>(40 + random() % 300), static_cast<double>(27 + random() % 150)});
    for (auto arcs = random() % 3; arcs > 0; --arcs)
      problem.arcs.push_back({box, static_cast<std::uint32_t>(random() % boxes)});
  }
  return problem;
}

QRectF boxOf(const layout::Problem &problem, const layout::Geometry &geometry, std::size_t index) {
  QRectF box(0, 0, problem.sizes[index].x, problem.sizes[index].y);
  box.moveCenter({geometry.centres[index].x, geometry.centres[index].y});
  return box;
}

} // namespace

TEST_CASE("boxes do not overlap and every edge runs from its tail to its head") {
  std::mt19937 random(3);
  app::LayoutClient client;
  for (int round = 0; round < 30; ++round) {
    layout::Problem problem = randomProblem(random, 1 + random() % 25);
    problem.effort = static_cast<layout::Effort>(round % 3);
    const layout::Geometry geometry = client.solve(problem);
    REQUIRE(geometry.centres.size() == problem.sizes.size());
    REQUIRE(geometry.curves.size() == problem.arcs.size());
    for (std::size_t one = 0; one < problem.sizes.size(); ++one)
      for (std::size_t other = 0; other < one; ++other)
        REQUIRE(!boxOf(problem, geometry, one).intersects(boxOf(problem, geometry, other)));
    const auto touches = [&](std::size_t box, layout::Point point) {
      return boxOf(problem, geometry, box).adjusted(-3, -3, 3, 3).contains(point.x, point.y);
    };
    for (std::size_t arc = 0; arc < problem.arcs.size(); ++arc) {
      REQUIRE(touches(problem.arcs[arc].from, geometry.curves[arc].controls.front()));
      REQUIRE(touches(problem.arcs[arc].to, geometry.curves[arc].tip));
    }
  }
}

TEST_CASE("a newer layout request takes the place of an older one") {
  std::mt19937 random(5);
  app::LayoutClient client;
  std::vector<std::size_t> answers;
  for (const std::uint32_t boxes : {3000U, 5U, 7U})
    client.request(randomProblem(random, boxes), [&](const layout::Geometry &geometry) {
      answers.push_back(geometry.centres.size());
    });
  REQUIRE(QTest::qWaitFor([&] { return !answers.empty(); }, 120'000));
  CHECK(answers == std::vector<std::size_t>{7});
}

TEST_CASE("a layout helper that dies is replaced and one that is missing is named") {
  std::mt19937 random(9);
  app::LayoutClient client;
  REQUIRE(client.solve(randomProblem(random, 4)).centres.size() == 4);
  REQUIRE(kill(static_cast<pid_t>(client.findChild<QProcess *>()->processId()), SIGKILL) == 0);
  CHECK(client.solve(randomProblem(random, 6)).centres.size() == 6);

  CHECK_THAT(app::LayoutClient(scratch("no-helper")).solve(randomProblem(random, 3)).error,
             Catch::Contains("no-helper"));
}

TEST_CASE("a layout that was anticipated is answered at once") {
  const layout::Problem coming{.sizes = {{80, 40}, {60, 40}}, .arcs = {{0, 1}}};
  app::LayoutClient client;
  client.anticipate({coming});
  REQUIRE(QTest::qWaitFor([&] { return client.knows(coming); }, 120'000));
  std::size_t placed = 0;
  client.request(coming,
                 [&](const layout::Geometry &geometry) { placed = geometry.centres.size(); });
  CHECK(placed == 2);
}

} // namespace cglens::test
