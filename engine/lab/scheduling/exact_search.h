// The best order of a small region under the model of problem.h, by branch and bound.
//
// It adds no clone or copy. It prunes by a lower bound, and by having reached the same set of units
// before in no worse a state.
#pragma once

#include "engine/lab/scheduling/board.h"

#include <functional>

namespace cglens::lab {

enum class Goal : std::uint8_t { Cycles, Pressure };

inline constexpr std::size_t MostUnitsToSearch = 64;

struct Found {
  std::vector<UnitNumber> order; ///< The best so far, top first. Empty if there is none.
  bool exhausted = false;        ///< Nothing is better; with no order, none exists.
  std::uint32_t bound = 0;       ///< No order does better than this.
};

inline std::uint32_t measure(const Score &score, Goal goal) {
  return goal == Goal::Cycles ? score.cycles : score.pressure;
}

/// `problem` has at most MostUnitsToSearch units. `giveUp` is asked now and then.
Found searchExactly(const Problem &problem, Goal goal, const std::function<bool()> &giveUp);

} // namespace cglens::lab
