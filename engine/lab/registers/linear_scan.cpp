#include "engine/lab/registers/linear_scan.h"

namespace cglens::lab {

namespace {

struct Bid {
  const Choice *choice = nullptr;
  std::vector<std::size_t> holders;
  analysis::Overlaps::Position firstEnd = INT64_MAX; ///< Of the holders.
};

/// A free register, or else the one whose holders all end latest, if that is after the range does.
Bid bestBid(std::size_t range, const std::vector<std::size_t> &open, const Colouring &colouring) {
  const std::vector<Range> &ranges = colouring.graph().ranges;
  Bid best{.firstEnd = ranges[range].hull().second};
  for (const Choice *choice : colouring.usableBy(range)) {
    Bid bid{choice};
    for (const std::size_t other : open)
      if (shareAColour(*choice, *colouring.choiceOf(other))) {
        bid.holders.push_back(other);
        bid.firstEnd = std::min(bid.firstEnd, ranges[other].hull().second);
      }
    if (bid.holders.empty())
      return bid;
    if (bid.firstEnd > best.firstEnd)
      best = std::move(bid);
  }
  return best;
}

} // namespace

std::vector<Move> linearScan(const InterferenceGraph &graph, Rules rules) {
  Progress progress{{graph, rules}};
  std::vector<Move> moves;
  std::vector<std::size_t> open;
  for (std::size_t range = 0; range < graph.ranges.size(); ++range) {
    std::vector<std::size_t> expired;
    const auto hasEnded = [&](std::size_t other) {
      return graph.ranges[other].hull().second <= graph.ranges[range].hull().first;
    };
    std::ranges::copy_if(open, std::back_inserter(expired), hasEnded);
    std::erase_if(open, hasEnded);

    const std::size_t first = moves.size();
    const Bid bid = bestBid(range, open, progress.colouring);
    for (const std::size_t holder : bid.holders) {
      moves.push_back({.kind = Move::Kind::Displace, .range = holder, .other = range});
      std::erase(open, holder);
    }
    if (bid.choice != nullptr) {
      moves.push_back({Move::Kind::Assign, range, bid.choice->colours.front()});
      open.push_back(range);
    } else {
      moves.push_back({Move::Kind::Spill, range});
    }
    moves[first].expired = std::move(expired);
    for (const Move &move : std::span(moves).subspan(first))
      progress.apply(move);
  }
  return moves;
}

} // namespace cglens::lab
