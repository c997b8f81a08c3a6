// Names, against the strings that they stand for.
#include "engine/trace/name.h"

#include <catch2/catch.hpp>

#include <future>
#include <random>

namespace cglens::test {

TEST_CASE("names that several threads make compare and read as their texts do") {
  const auto make = [](unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::pair<std::string, trace::Name>> made;
    for (int count = 0; count < 20'000; ++count) {
      std::string text(random() % 7, 'a');
      for (char &letter : text)
        letter = std::array{'a', 'B', '\0', '\xff', '_'}.at(random() % 5);
      made.emplace_back(text, trace::Name(text));
    }
    return made;
  };
  auto other = std::async(std::launch::async, make, 1);
  const auto these = make(2);
  const auto those = other.get();
  std::size_t equal = 0;
  for (std::size_t index = 0; index < these.size(); ++index) {
    const auto &[text, name] = these[index];
    const auto &[otherText, otherName] = those[index];
    REQUIRE((name.text() == text && name.empty() == text.empty()));
    REQUIRE(
        ((name == otherName) == (text == otherText) && (name < otherName) == (text < otherText)));
    equal += !text.empty() && name == otherName ? 1 : 0;
  }
  CHECK(equal > 50);
}

} // namespace cglens::test
