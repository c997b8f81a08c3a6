// Numbers every place in which a function's machine code ever keeps a value: each register unit,
// each lane of a virtual register, and each lane of a spill slot.
#pragma once

#include "engine/replay/timeline.h"

#include <span>
#include <unordered_map>

namespace cglens::analysis::flow {

using Location = std::uint32_t;
/// Nothing is ever written here.
inline constexpr Location Void = 0;

/// It is a register, and not $noreg.
inline bool namesRegister(const trace::Operand &operand) {
  return operand.kind == trace::OperandKind::VirtualRegister ||
         (operand.kind == trace::OperandKind::PhysicalRegister && operand.value != 0);
}

class Locations {
public:
  /// Consecutive locations, one for each lane.
  struct Run {
    Location first = Void;
    std::uint32_t count = 0;
  };

  explicit Locations(const replay::Timeline &timeline);

  /// Null if the function has no machine code, or was recorded without the target's answers.
  const trace::Subtarget *subtarget() const { return subtarget_; }
  Location size() const { return size_; }
  /// Units come first.
  bool isUnit(Location location) const { return location != Void && location < unitsEnd_; }
  Location unitsEnd() const { return unitsEnd_; }
  bool isConstant(Location location) const { return isUnit(location) && constant_[location]; }

  /// Of a unit: the first register to have it that the code names.
  trace::PhysicalRegister registerOf(Location unit) const { return registers_[unit]; }

  std::span<const Location> ofPhysical(std::int64_t reg) const {
    return static_cast<std::uint64_t>(reg) < physical_.size() ? physical_[reg] : physical_[0];
  }
  Run ofVirtual(std::int64_t reg) const { return find(virtual_, reg); }
  /// Empty for a frame object that is no spill slot.
  Run ofSlot(std::int64_t object) const { return find(slots_, object); }
  /// The spill slot that a register and an offset lead to, if they always lead to the same.
  std::optional<std::int64_t> slotAt(std::int64_t base, std::int64_t offset) const {
    const auto found = addresses_.find({base, offset});
    return found != addresses_.end() ? found->second : std::nullopt;
  }
  /// The lanes that a virtual register's operand, or a subregister index, names.
  const trace::Lanes &lanesOf(const trace::Operand &operand) const;

  /// By unit: whether some register that has it is in the function's mask of that number.
  const std::vector<bool> &inAny(std::size_t mask) const { return inAny_[mask]; }
  /// The first mask of reserved registers. LLVM settles them only after selection.
  std::optional<std::uint32_t> reserved() const { return reserved_; }
  /// The same as `inAny`, for all registers that have it.
  const std::vector<bool> &inAll(std::size_t mask) const { return inAll_[mask]; }

private:
  using Runs = std::unordered_map<std::int64_t, Run>;

  static Run find(const Runs &runs, std::int64_t key) {
    const auto found = runs.find(key);
    return found != runs.end() ? found->second : Run();
  }
  void meet(const trace::Instruction &version);
  void meetPhysical(std::int64_t reg);
  void readMasks();

  const trace::FunctionTrace &function_;
  const trace::Subtarget *subtarget_ = nullptr;
  std::unordered_map<std::uint32_t, std::vector<Location>> units_; ///< One for each lane.
  std::vector<std::vector<Location>> physical_;
  std::vector<bool> constant_{false};
  std::vector<trace::PhysicalRegister> registers_{trace::PhysicalRegister()};
  Runs virtual_;
  Runs slots_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::optional<std::int64_t>> addresses_;
  std::vector<std::vector<bool>> inAny_;
  std::vector<std::vector<bool>> inAll_;
  std::optional<std::uint32_t> reserved_;
  Location unitsEnd_ = 1;
  Location size_ = 1;
};

} // namespace cglens::analysis::flow
