// A graph of units, with all that the lab's model says about ordering it.
//
// The model: units issue in order, one to a cycle, and one of latency 0 takes no cycle. A unit
// waits until the latency of each of its edges has passed. There are no other hazards. Pressure
// counts the values that are live between two units, whatever their class of register.
#pragma once

#include "engine/trace/scheduling/schedule.h"

#include <string>
#include <vector>

namespace cglens::lab {

using trace::UnitNumber;

inline constexpr std::string_view ModelInWords =
    "One unit issues in a cycle, in order, once the latencies of its edges have passed; one of "
    "latency 0 takes no cycle. "
    "Pressure counts live values of any class.";

/// A result, which is live from its unit to its last user.
struct Value {
  UnitNumber def;
  std::vector<UnitNumber> users;
};

/// A physical register that carries a value, or a call sequence that is open. No rival may come
/// after `def` and before the last user.
struct Hold {
  std::string reg; ///< Empty for a call sequence.
  UnitNumber def;
  std::vector<UnitNumber> users;
  std::vector<UnitNumber> rivals;
};

class Problem {
public:
  struct Place {
    std::vector<std::pair<UnitNumber, std::uint32_t>> succs; ///< With the edges' latencies.
    std::vector<std::size_t> defines;                        ///< These index the values.
    std::vector<std::size_t> uses;
    std::vector<std::size_t> closes;    ///< These index the holds: those that it is a user of,
    std::vector<std::size_t> threatens; ///< and a rival to.
    std::uint32_t height = 0;           ///< The cycles from its issue to the end, at the least.
    std::uint32_t depth = 0;
  };

  /// `sourceRanks` gives each unit's place in the source; no two are the same.
  Problem(std::vector<trace::Unit> units, std::vector<Value> values, std::vector<Hold> holds,
          std::vector<std::uint32_t> sourceRanks);

  std::size_t size() const { return units_.size(); }
  const std::vector<trace::Unit> &units() const { return units_; }
  const std::vector<Value> &values() const { return values_; }
  const std::vector<Hold> &holds() const { return holds_; }
  const Place &operator[](UnitNumber unit) const { return places_[unit]; }
  std::uint32_t sourceRank(UnitNumber unit) const { return sourceRanks_[unit]; }
  /// How many cycles of issue it takes: 1 or 0.
  std::uint32_t slot(UnitNumber unit) const { return units_[unit].latency > 0 ? 1 : 0; }
  /// How long the region lasts after it issues, whatever else follows.
  std::uint32_t tail(UnitNumber unit) const {
    return std::max(slot(unit), units_[unit].exitLatency);
  }

private:
  void measurePaths();

  std::vector<trace::Unit> units_;
  std::vector<Value> values_;
  std::vector<Hold> holds_;
  std::vector<std::uint32_t> sourceRanks_;
  std::vector<Place> places_;
};

} // namespace cglens::lab
