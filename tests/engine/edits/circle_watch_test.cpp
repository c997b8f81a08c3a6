#include "engine/edits/circle_watch.h"

#include <catch2/catch.hpp>

#include <random>

namespace cglens::test {
namespace {

trace::Step rewriteMaking(std::size_t opcode) {
  return {.event = trace::event::DagRewrite{},
          .depth = 2,
          .dag = {{.nodes = {{.opcode = trace::Name(std::to_string(opcode))}}}}};
}

} // namespace

TEST_CASE("a circle of any length is found, whatever comes before it") {
  std::mt19937 random(14);
  for (int round = 0; round < 8; ++round) {
    const std::size_t length = 1 + random() % 12;
    const std::size_t lead = random() % 3000;
    std::size_t step = 0;
    edits::CircleWatch watch([&] { return edits::CircleWatch::Shape{20, step % length}; });
    for (; step < 100'000 && watch.circle().empty(); ++step)
      watch.see(rewriteMaking(step < lead ? random() : step % length));
    REQUIRE(watch.circle().size() == length);
    CHECK(watch.circle().back() == step - 1);
  }
}

TEST_CASE("the same rewrite again and again is no circle if it gets somewhere, or may yet end") {
  const bool advances = GENERATE(true, false);
  std::size_t step = 0;
  edits::CircleWatch watch([&] {
    return advances ? edits::CircleWatch::Shape{20, step} : edits::CircleWatch::Shape{2000, 0};
  });
  for (; step < 10'000; ++step)
    watch.see(rewriteMaking(1));
  CHECK(watch.circle().empty());
}

} // namespace cglens::test
