#include "engine/lab/scheduling/board.h"

#include <algorithm>

namespace cglens::lab {

Board::Board(const Problem &problem, bool topDown)
    : problem_(&problem), topDown_(topDown), valueUses_(problem.values().size()),
      holdUses_(problem.holds().size()) {
  for (const trace::Unit &unit : problem.units())
    units_.push_back({static_cast<std::uint32_t>(topDown ? unit.preds.size()
                                                         : problem[unit.number].succs.size()),
                      topDown ? 0 : problem.tail(unit.number)});
}

const Hold *Board::holdAgainst(UnitNumber unit) const {
  const Problem::Place &place = (*problem_)[unit];
  for (const std::size_t index : place.threatens) {
    const Hold &hold = problem_->holds()[index];
    const auto own = static_cast<std::size_t>(std::ranges::count(place.closes, index));
    if (topDown_ ? isPicked(hold.def) && holdUses_[index] + own < hold.users.size()
                 : !isPicked(hold.def) && holdUses_[index] > 0)
      return &hold;
  }
  return nullptr;
}

std::uint32_t Board::stallOf(UnitNumber unit) const {
  const std::uint32_t free = clock_ + (topDown_ ? 0 : problem_->slot(unit));
  return std::max(free, units_[unit].earliest) - free;
}

std::uint32_t Board::liveAfter(UnitNumber unit) const {
  const Problem::Place &place = (*problem_)[unit];
  const auto defined = static_cast<std::uint32_t>(place.defines.size());
  const auto atTheirEnd =
      static_cast<std::uint32_t>(std::ranges::count_if(place.uses, [&](std::size_t value) {
        return valueUses_[value] == (topDown_ ? problem_->values()[value].users.size() - 1 : 0);
      }));
  return topDown_ ? live_ + defined - atTheirEnd : live_ + atTheirEnd - defined;
}

void Board::pick(UnitNumber unit) {
  const Problem::Place &place = (*problem_)[unit];
  const std::uint32_t slot = problem_->slot(unit);
  clock_ += stallOf(unit) + slot;
  const std::uint32_t issue = topDown_ ? clock_ - slot : clock_;
  live_ = liveAfter(unit);
  issued_ += slot;
  score_.cycles = std::max(score_.cycles, topDown_ ? issue + problem_->tail(unit) : issue);
  score_.stalls = score_.cycles - issued_;
  score_.pressure = std::max(score_.pressure, live_);

  const auto release = [&](UnitNumber other, std::uint32_t latency) {
    --units_[other].unmet;
    units_[other].earliest = std::max(units_[other].earliest, issue + latency);
  };
  if (topDown_)
    for (const auto &[succ, latency] : place.succs)
      release(succ, latency);
  else
    for (const trace::Dependence &edge : problem_->units()[unit].preds)
      release(edge.unit, edge.latency);
  for (const std::size_t value : place.uses)
    ++valueUses_[value];
  for (const std::size_t hold : place.closes)
    ++holdUses_[hold];
  units_[unit].picked = true;
  picks_.push_back(unit);
}

Score scoreOf(const Problem &problem, const std::vector<UnitNumber> &order) {
  Board board(problem, true);
  for (const UnitNumber unit : order)
    board.pick(unit);
  return board.score();
}

} // namespace cglens::lab
