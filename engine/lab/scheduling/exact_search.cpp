#include "engine/lab/scheduling/exact_search.h"

#include <algorithm>
#include <unordered_map>

namespace cglens::lab {

namespace {

class Search {
public:
  Search(const Problem &problem, Goal goal, const std::function<bool()> &giveUp)
      : problem_(problem), goal_(goal), giveUp_(giveUp) {}

  Found run() && {
    const Board empty(problem_, true);
    found_.bound = boundOf(empty);
    visit(empty);
    found_.exhausted = !stopped_;
    if (!stopped_ && !found_.order.empty())
      found_.bound = best_;
    return std::move(found_);
  }

private:
  std::uint32_t boundOf(const Board &board) const {
    std::uint32_t bound = measure(board.score(), goal_);
    std::uint32_t slots = 0;
    for (UnitNumber unit; unit < problem_.size(); ++unit)
      if (!board.isPicked(unit)) {
        const Problem::Place &place = problem_[unit];
        slots += problem_.slot(unit);
        bound = goal_ == Goal::Cycles
                    ? std::max({bound, board.clock() + board.stallOf(unit) + place.height,
                                board.clock() + slots})
                    : std::max(bound, static_cast<std::uint32_t>(
                                          std::max(place.uses.size(), place.defines.size())));
      }
    return bound;
  }

  /// What is still to come depends only on which units are picked, and how long the rest must wait.
  bool isDominated(const Board &board) {
    constexpr std::size_t MostStates = 400'000;
    std::u32string key;
    for (UnitNumber unit; unit < problem_.size(); ++unit)
      key += static_cast<char32_t>(
          board.isPicked(unit) ? 0 : 1 + (goal_ == Goal::Cycles ? board.stallOf(unit) : 0));
    const std::pair now(goal_ == Goal::Cycles ? board.clock() : 0, measure(board.score(), goal_));
    const auto known = reached_.find(key);
    if (known != reached_.end() && known->second.first <= now.first &&
        known->second.second <= now.second)
      return true;
    if (known != reached_.end() || reached_.size() < MostStates)
      reached_[std::move(key)] = now;
    return false;
  }

  /// The most promising first.
  std::vector<UnitNumber> choicesOn(const Board &board) const {
    std::vector<UnitNumber> choices;
    for (UnitNumber unit; unit < problem_.size(); ++unit) {
      if (!board.mayPick(unit))
        continue;
      // One that costs no cycle and holds no register can only help.
      if (goal_ == Goal::Cycles && problem_.slot(unit) == 0 && board.stallOf(unit) == 0 &&
          std::ranges::count(problem_.holds(), unit, &Hold::def) == 0)
        return {unit};
      choices.push_back(unit);
    }
    std::ranges::sort(choices, {}, [&](UnitNumber unit) {
      return std::tuple(goal_ == Goal::Cycles ? board.stallOf(unit) : board.liveAfter(unit),
                        ~problem_[unit].height, unit);
    });
    return choices;
  }

  void visit(const Board &board) {
    constexpr std::size_t VisitsBetweenAsking = 256;
    stopped_ =
        stopped_ || (++visits_ % VisitsBetweenAsking == 0 && best_ > found_.bound && giveUp_());
    if (stopped_ || best_ == found_.bound || boundOf(board) >= best_ || isDominated(board))
      return;
    if (board.isComplete()) {
      best_ = measure(board.score(), goal_);
      found_.order = board.picks();
    }
    for (const UnitNumber unit : choicesOn(board)) {
      Board next = board;
      next.pick(unit);
      visit(next);
    }
  }

  const Problem &problem_;
  Goal goal_;
  const std::function<bool()> &giveUp_;
  Found found_;
  std::uint32_t best_ = UINT32_MAX;
  std::unordered_map<std::u32string, std::pair<std::uint32_t, std::uint32_t>> reached_;
  std::size_t visits_ = 0;
  bool stopped_ = false;
};

} // namespace

Found searchExactly(const Problem &problem, Goal goal, const std::function<bool()> &giveUp) {
  return Search(problem, goal, giveUp).run();
}

} // namespace cglens::lab
