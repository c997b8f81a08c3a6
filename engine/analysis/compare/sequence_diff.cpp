// Myers's difference algorithm, in linear space. A path through the grid of the two sequences moves
// right or down for a line that only one has, and along a diagonal for one that both have. The
// cheapest paths are grown from both corners until they meet, and each half is then solved alike.
#include "engine/analysis/compare/sequence_diff.h"

#include <array>
#include <unordered_map>

namespace cglens::analysis {
namespace {

struct Item {
  std::size_t number = 0; ///< The same for equal lines.
  std::size_t place = 0;
};
using Items = std::span<const Item>;
using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// A point on a cheapest path, other than its ends. Neither side is empty, and they differ at both
/// ends.
std::pair<std::size_t, std::size_t> middleOf(Items a, Items b) {
  const std::ptrdiff_t width = std::ssize(a);
  const std::ptrdiff_t height = std::ssize(b);
  // How far right each diagonal has been reached, from the top left and from the bottom right.
  std::array<std::vector<std::ptrdiff_t>, 2> reached;
  reached.fill(std::vector<std::ptrdiff_t>(a.size() + b.size() + 3, -1));
  const auto reach = [&](bool backwards, std::ptrdiff_t diagonal) -> std::ptrdiff_t & {
    return reached.at(backwards ? 1 : 0)[static_cast<std::size_t>(diagonal + height + 1)];
  };
  const auto numberAt = [](Items items, std::ptrdiff_t index, bool backwards) {
    return items[static_cast<std::size_t>(backwards ? std::ssize(items) - 1 - index : index)]
        .number;
  };
  const auto extend = [&](bool backwards, std::ptrdiff_t cost, std::ptrdiff_t diagonal) {
    const std::ptrdiff_t down = reach(backwards, diagonal + 1);
    const std::ptrdiff_t right = reach(backwards, diagonal - 1);
    std::ptrdiff_t x = cost == 0 ? 0
                                 : std::max(down - diagonal <= height ? down : -1,
                                            right >= 0 && right < width ? right + 1 : -1);
    while (x >= 0 && x < width && x - diagonal < height &&
           numberAt(a, x, backwards) == numberAt(b, x - diagonal, backwards))
      ++x;
    return reach(backwards, diagonal) = std::max(x, reach(backwards, diagonal));
  };

  for (std::ptrdiff_t cost = 0;; ++cost)
    for (const bool backwards : {false, true})
      for (std::ptrdiff_t diagonal = -cost; diagonal <= std::min(cost, width); diagonal += 2) {
        const std::ptrdiff_t x = diagonal >= -height ? extend(backwards, cost, diagonal) : -1;
        if (x < 0)
          continue;
        if (const std::ptrdiff_t other = reach(!backwards, width - height - diagonal);
            other >= 0 && x + other >= width)
          return backwards ? std::pair(width - x, height - x + diagonal)
                           : std::pair(x, x - diagonal);
      }
}

void addCommon(Pairs &common, Items a, Items b) {
  for (; !a.empty() && !b.empty() && a.front().number == b.front().number;
       a = a.subspan(1), b = b.subspan(1))
    common.emplace_back(a.front().place, b.front().place);
  std::size_t tail = 0;
  while (tail < std::min(a.size(), b.size()) &&
         a.last(tail + 1).front().number == b.last(tail + 1).front().number)
    ++tail;
  if (const Items left = a.first(a.size() - tail), right = b.first(b.size() - tail);
      !left.empty() && !right.empty()) {
    const auto [x, y] = middleOf(left, right);
    addCommon(common, left.first(x), right.first(y));
    addCommon(common, left.subspan(x), right.subspan(y));
  }
  for (; tail > 0; --tail)
    common.emplace_back(a.last(tail).front().place, b.last(tail).front().place);
}

} // namespace

Pairs commonLines(std::span<const std::string_view> a, std::span<const std::string_view> b) {
  struct Known {
    std::size_t number = 0;
    bool inB = false;
  };
  std::unordered_map<std::string_view, Known> known;
  for (const std::string_view line : a)
    known.try_emplace(line, Known{known.size()});

  // The time goes with the number of differences, so lines that only one side has are left out.
  std::vector<Item> left;
  std::vector<Item> right;
  for (std::size_t index = 0; index < b.size(); ++index)
    if (const auto found = known.find(b[index]); found != known.end()) {
      found->second.inB = true;
      right.push_back({found->second.number, index});
    }
  for (std::size_t index = 0; index < a.size(); ++index)
    if (const Known &line = known.at(a[index]); line.inB)
      left.push_back({line.number, index});
  Pairs common;
  addCommon(common, left, right);
  return common;
}

} // namespace cglens::analysis
