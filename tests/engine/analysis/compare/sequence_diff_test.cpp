#include "engine/analysis/compare/sequence_diff.h"

#include <catch2/catch.hpp>

#include <random>

namespace cglens::test {

TEST_CASE("the lines that two sequences share are as many as the textbook table finds") {
  constexpr std::array<std::string_view, 6> Words{"a", "b", "c", "d", "e", "f"};
  std::mt19937 random(15);
  for (int round = 0; round < 3000; ++round) {
    std::array<std::vector<std::string_view>, 2> sides;
    const std::size_t words = 2 + random() % 5;
    for (auto &side : sides)
      for (std::size_t left = random() % (round % 10 == 0 ? 60 : 9); left > 0; --left)
        side.push_back(Words.at(random() % words));
    const auto &[a, b] = sides;
    std::vector longest(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i < a.size(); ++i)
      for (std::size_t j = 0; j < b.size(); ++j)
        longest[i + 1][j + 1] =
            a[i] == b[j] ? longest[i][j] + 1 : std::max(longest[i][j + 1], longest[i + 1][j]);

    const auto common = analysis::commonLines(a, b);
    REQUIRE(common.size() == longest.back().back());
    REQUIRE(std::ranges::all_of(
        common, [&](const auto &pair) { return a.at(pair.first) == b.at(pair.second); }));
    REQUIRE(std::ranges::adjacent_find(common, [](const auto &one, const auto &next) {
              return one.first >= next.first || one.second >= next.second;
            }) == common.end());
  }
}

} // namespace cglens::test
