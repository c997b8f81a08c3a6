// A function's code in the order in which it is laid out, with a bundle as one instruction.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/analysis/variables/debug_outline.h"
#include "engine/replay/names.h"

namespace cglens::analysis {

using Position = std::uint32_t;
inline constexpr Position Nowhere = UINT32_MAX;

/// The positions from `begin` up to `end`.
struct Stretch {
  Position begin = 0;
  Position end = 0;
};

class LinearCode {
public:
  struct Block {
    trace::BlockId id;
    Position begin = 0;
    Position end = 0;
    std::vector<std::uint32_t> successors; ///< They index `blocks`.
  };

  /// `state` must outlive this, and stay as it is.
  LinearCode(const replay::Timeline &timeline, const replay::State &state);

  const replay::Timeline &timeline() const { return timeline_; }
  const DebugOutline &outline() const { return outline_; }
  const replay::State &state() const { return state_; }
  /// livedebugvalues has run.
  bool isPropagated() const {
    return state_.level == trace::Level::Machine && state_.applied > outline_.propagated;
  }

  Position size() const { return static_cast<Position>(items_.size()); }
  const trace::Instruction &operator[](Position at) const { return *items_[at].instruction; }
  /// None for Nowhere.
  trace::InstructionId idAt(Position at) const {
    return at < size() ? (*this)[at].id : trace::InstructionId();
  }
  Position positionOf(trace::InstructionId id) const {
    return id.index() < positions_.size() ? positions_[id.index()] : Nowhere;
  }
  bool emitsCode(Position at) const { return rank(at) != (at == 0 ? 0 : rank(at - 1)); }
  /// How many instructions up to and with this one emit code.
  std::uint32_t rank(Position at) const { return items_[at].rank; }

  const std::vector<Block> &blocks() const { return blocks_; }
  std::uint32_t blockAt(Position at) const { return items_[at].block; }
  std::optional<std::uint32_t> find(trace::BlockId block) const;
  std::string nameOfBlock(std::uint32_t block) const { return names_.block(blocks_[block].id); }
  /// The debug values, in order.
  const std::vector<Position> &values() const { return values_; }

  /// The operand by which the instruction ends a range in `reg`, under LLVM's rules; or null.
  const trace::Operand *clobberOf(Position at, Value reg) const;
  /// The first instruction of `stretch` that does, or Nowhere.
  Position firstClobber(Stretch stretch, Value reg) const;

private:
  struct Item {
    const trace::Instruction *instruction = nullptr;
    std::uint32_t block = 0;
    std::uint32_t rank = 0;
    bool calls = false;
  };

  const replay::Timeline &timeline_;
  const DebugOutline &outline_;
  const replay::State &state_;
  replay::Names names_{state_, nullptr};
  std::vector<Item> items_;
  std::vector<Position> positions_;
  std::vector<Block> blocks_;
  std::vector<std::optional<std::uint32_t>> blockIndices_;
  std::vector<Position> values_;
};

/// Absent for an operand that is no register.
std::optional<Value> registerOf(const trace::Operand &operand);
/// The register that its first operand defines, if any.
std::optional<Value> resultOf(const trace::Instruction &instruction);
/// It defines `reg` or an alias, or is a mask that does not preserve it.
bool overwrites(const trace::Operand &operand, Value reg, const trace::FunctionTrace &function,
                const trace::Subtarget *subtarget);

} // namespace cglens::analysis
