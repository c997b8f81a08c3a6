// Whether a piece of a variable has a value at a spot in the code, and if not, why not.
//
// Within a block the latest event says. At a block's start, the worst of its predecessors does.
#pragma once

#include "engine/analysis/variables/history_calculator.h"

namespace cglens::analysis {

/// Orders the places in a block: before an instruction, at it, and after it. A debug value takes
/// effect at itself, and a clobber only after itself.
struct Spot {
  std::uint32_t block = 0;
  std::uint32_t key = 0;

  static Spot at(const LinearCode &code, Position position) {
    return {code.blockAt(position), 3 * position + 1};
  }
  static Spot startOf(const LinearCode &code, std::uint32_t block) {
    return {block, 3 * code.blocks()[block].begin};
  }
  static Spot endOf(const LinearCode &code, std::uint32_t block) {
    return {block, 3 * code.blocks()[block].end};
  }
  /// Nowhere for either end of a block.
  Position position() const { return key % 3 == 1 ? key / 3 : Nowhere; }
};

struct Status {
  /// From the best to the worst.
  enum class Kind : std::uint8_t {
    Unreached,
    Covered,
    Differs, ///< Every path here has a value, but not the same one.
    Clobbered,
    Faulty,
    Unassigned ///< Some path here meets no debug value.
  };

  Kind kind = Kind::Unreached;
  Position value = Nowhere;   ///< The debug value. Nowhere for a variable that has a stack slot.
  Position clobber = Nowhere; ///< Or, where paths differ, the start of the block that they meet in.
  Value clobbered;

  bool operator==(const Status &) const = default;
};

class Availability {
public:
  /// What the debug values intend: a sound one holds until the next, whatever becomes of registers.
  Availability(const LinearCode &code, const ValueBinder &binder);
  /// What the ranges say. Until livedebugvalues has run, a range is taken to go on into a block
  /// if it reaches it on every path.
  Availability(const LinearCode &code, const ValueBinder &binder,
               const std::vector<History> &histories);

  Status at(std::size_t piece, Spot spot) const;
  /// The debug values that are about the piece, in order.
  const std::vector<Position> &valuesOf(std::size_t piece) const { return values_[piece]; }
  /// Where a range that comes into the block is over: Nowhere if it lasts to the block's end.
  Position endOfCarried(std::size_t piece, std::uint32_t block) const;

private:
  struct Event {
    std::uint32_t key = 0;
    Status status;
  };

  const std::vector<Event> &eventsOf(std::size_t piece) const;
  std::vector<Event> intendedEvents(std::size_t piece) const;
  std::vector<Event> locatedEvents(std::size_t piece) const;
  Status reaching(std::size_t piece, Spot spot) const;
  const Event *latest(std::size_t piece, Spot spot) const;
  std::uint32_t rootOf(std::size_t piece) const;
  const std::vector<Status> &atStarts(std::size_t piece) const;
  Status carry(Status status, Stretch stretch) const;
  Status meet(const Status &one, const Status &other, std::uint32_t block) const;

  const LinearCode &code_;
  const ValueBinder &binder_;
  const std::vector<History> *histories_ = nullptr;
  std::vector<std::vector<Position>> values_;
  std::vector<bool> fixed_; ///< It has one place in memory for all its life.
  mutable std::vector<std::optional<std::vector<Event>>> events_;
  bool allLaidOut_; ///< So the dominators are those of just the blocks that the code has.
  // Of one piece at a time, as callers go piece by piece.
  mutable std::optional<std::size_t> solved_;
  mutable std::vector<Status> starts_;
  mutable std::vector<std::uint32_t> visits_; ///< The blocks that were taken, in order.
};

} // namespace cglens::analysis
