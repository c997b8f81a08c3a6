// Where LLVM's live intervals meet, at one step.
#pragma once

#include "engine/analysis/registers/live_range.h"

#include <unordered_map>

namespace cglens::analysis {

class Overlaps {
public:
  /// A slot index, counted afresh along the layout.
  using Position = std::int64_t;
  /// It holds its first position, and not its second.
  using Stretch = std::pair<Position, Position>;

  /// `state` must outlive this.
  explicit Overlaps(const replay::State &state);

  /// The first instruction in the layout at which both are live. None if there is none.
  trace::InstructionId first(trace::VirtualRegister one, trace::VirtualRegister other) const;
  bool meet(trace::VirtualRegister one, trace::VirtualRegister other) const;
  /// The blocks that it is live in, in their order.
  std::vector<trace::BlockId> blocksOf(trace::VirtualRegister reg) const;
  bool isLiveOut(trace::VirtualRegister reg, trace::BlockId block) const;

  /// In their order.
  std::vector<Stretch> stretchesOf(trace::VirtualRegister reg) const;
  Stretch stretchOf(const Span &span) const;
  /// Where the instruction writes its results, and a call clobbers.
  Position positionOf(trace::InstructionId id) const;

private:
  std::optional<Position> firstShared(trace::VirtualRegister one,
                                      trace::VirtualRegister other) const;

  const replay::State &state_;
  std::vector<trace::InstructionId> code_; ///< With none at the start of each block.
  std::vector<std::uint32_t> places_;      ///< By instruction, its place in that; or 0.
  std::unordered_map<trace::BlockId, Stretch> blocks_;
};

} // namespace cglens::analysis
