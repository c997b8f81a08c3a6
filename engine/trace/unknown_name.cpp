#include "engine/trace/unknown_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace cglens {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

/// Letters are compared for a little way past the first difference, and after that only lengths,
/// so that the cost is not the product of two long names' lengths.
std::size_t roughDistance(std::string_view a, std::string_view b) {
  constexpr std::size_t Compared = 48;
  const std::size_t shared = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto [shorter, longer] =
      std::minmax({std::max(a.size() - shared, Compared), std::max(b.size() - shared, Compared)});
  return editDistance(a.substr(shared, Compared), b.substr(shared, Compared)) + longer - shorter;
}

} // namespace

std::string unknownName(std::string_view what, std::string_view name,
                        std::vector<std::string> valid) {
  constexpr std::size_t Shown = 3;
  constexpr std::size_t ContainedDistance = 2; // A name that holds the whole word is a near miss.
  std::vector<std::pair<std::size_t, std::string>> ranked;
  for (std::string &candidate : valid) {
    std::size_t distance = roughDistance(name, candidate);
    if (candidate.find(name) != std::string::npos)
      distance = std::min(distance, ContainedDistance);
    ranked.emplace_back(distance, std::move(candidate));
  }
  std::ranges::sort(ranked);
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());

  std::string message = fmt::format("unknown {} '{}'", what, name);
  for (std::size_t i = 0; i < std::min(Shown, ranked.size()); ++i)
    message += (i == 0 ? "; nearest: " : ", ") + ranked[i].second;
  return message;
}

} // namespace cglens
