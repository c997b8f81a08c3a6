#include "engine/lab/scheduling/list_scheduler.h"

namespace cglens::lab {

namespace {

using trace::Reason;

struct Criterion {
  Reason reason;
  std::int64_t value;
  bool moreWins = false;
};

/// In the order in which they count. The last is never the same for two units.
std::vector<Criterion> criteriaOf(const Attempt &attempt, Rule rule, UnitNumber unit) {
  const Board &board = attempt.board();
  const Problem::Place &place = attempt.problem()[unit];
  const bool topDown = board.isTopDown();
  const Criterion source{topDown ? Reason::EarlierInSource : Reason::SourceOrder,
                         attempt.problem().sourceRank(unit), !topDown};
  if (rule == Rule::CriticalPath)
    return {{Reason::Stall, board.stallOf(unit)},
            topDown ? Criterion{Reason::CriticalPath, place.height, true}
                    : Criterion{Reason::Depth, place.depth, true},
            source};
  if (rule == Rule::RegisterPressure)
    return {{Reason::FewerLive, board.liveAfter(unit)}, source};
  return {source};
}

trace::Comparison compare(const Attempt &attempt, Rule rule, UnitNumber one, UnitNumber other) {
  const std::vector<Criterion> ones = criteriaOf(attempt, rule, one);
  const std::vector<Criterion> others = criteriaOf(attempt, rule, other);
  std::size_t at = 0;
  while (at + 1 < ones.size() && ones[at].value == others[at].value)
    ++at;
  if ((ones[at].value > others[at].value) == ones[at].moreWins)
    return {one, other, ones[at].reason, ones[at].value, others[at].value};
  return {other, one, ones[at].reason, others[at].value, ones[at].value};
}

} // namespace

bool finish(Attempt &attempt, Rule rule) {
  constexpr std::size_t MostComparisons = 64; // Kept for one pick, the last of them.
  const std::size_t mostUnits = 4 * attempt.problem().size();
  while (!attempt.board().isComplete()) {
    std::optional<UnitNumber> best;
    std::vector<trace::Comparison> comparisons;
    for (UnitNumber unit; unit < attempt.problem().size(); ++unit)
      if (attempt.board().mayPick(unit))
        best = best ? comparisons.emplace_back(compare(attempt, rule, *best, unit)).winner : unit;
    if (best) {
      const auto kept = static_cast<std::ptrdiff_t>(std::min(comparisons.size(), MostComparisons));
      attempt.pick(*best, comparisons.empty() ? Reason::OnlyReady : comparisons.back().reason,
                   {comparisons.end() - kept, comparisons.end()});
    } else if (const std::vector<WayOut> ways = attempt.waysOut();
               !ways.empty() && attempt.problem().size() < mostUnits) {
      attempt.take(ways.front());
    } else {
      return false;
    }
  }
  return true;
}

} // namespace cglens::lab
