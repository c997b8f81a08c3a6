// A schedule in the making, from the top or from the bottom, under the model of problem.h.
//
// An order has the same score from either end.
#pragma once

#include "engine/lab/scheduling/problem.h"

#include <optional>

namespace cglens::lab {

struct Score {
  std::uint32_t cycles = 0;
  std::uint32_t stalls = 0;
  std::uint32_t pressure = 0; ///< At its peak.
  bool operator==(const Score &) const = default;
};

class Board {
public:
  /// `problem` must outlive this.
  Board(const Problem &problem, bool topDown);

  bool isTopDown() const { return topDown_; }
  const std::vector<UnitNumber> &picks() const { return picks_; }
  bool isComplete() const { return picks_.size() == problem_->size(); }
  bool isPicked(UnitNumber unit) const { return units_[unit].picked; }
  /// It is not picked, and all its edges are met.
  bool isReady(UnitNumber unit) const { return !isPicked(unit) && units_[unit].unmet == 0; }
  /// The hold that picking the unit now would break. Null if there is none.
  const Hold *holdAgainst(UnitNumber unit) const;
  bool mayPick(UnitNumber unit) const { return isReady(unit) && holdAgainst(unit) == nullptr; }

  /// The cycles that its picked neighbours make it wait, were it picked now.
  std::uint32_t stallOf(UnitNumber unit) const;
  /// How many values would be live once it was picked.
  std::uint32_t liveAfter(UnitNumber unit) const;
  /// The cycles so far, counted from the end that the board is filled from.
  std::uint32_t clock() const { return clock_; }
  const Score &score() const { return score_; }

  void pick(UnitNumber unit);

private:
  struct UnitState {
    std::uint32_t unmet = 0;
    std::uint32_t earliest = 0;
    bool picked = false;
  };

  const Problem *problem_;
  bool topDown_;
  std::vector<UnitState> units_;
  std::vector<std::uint32_t> valueUses_; ///< How many users of each value are picked.
  std::vector<std::uint32_t> holdUses_;
  std::vector<UnitNumber> picks_;
  std::uint32_t clock_ = 0;
  std::uint32_t issued_ = 0;
  std::uint32_t live_ = 0;
  Score score_;
};

/// `order` is top first.
Score scoreOf(const Problem &problem, const std::vector<UnitNumber> &order);

} // namespace cglens::lab
