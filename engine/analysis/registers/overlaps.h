// Where LLVM's live intervals meet, at one step.
#pragma once

#include "engine/replay/state.h"

#include <unordered_map>

namespace cglens::analysis {

class Overlaps {
public:
  /// `state` must outlive this.
  explicit Overlaps(const replay::State &state);

  /// The first instruction in the layout at which both are live. None if there is none.
  trace::InstructionId first(trace::VirtualRegister one, trace::VirtualRegister other) const;
  bool meet(trace::VirtualRegister one, trace::VirtualRegister other) const;
  /// The blocks that it is live in, in their order.
  std::vector<trace::BlockId> blocksOf(trace::VirtualRegister reg) const;
  bool isLiveOut(trace::VirtualRegister reg, trace::BlockId block) const;

private:
  using Position = std::int64_t;
  using Stretch = std::pair<Position, Position>;
  std::vector<Stretch> stretchesOf(trace::VirtualRegister reg) const;
  std::optional<Position> firstShared(trace::VirtualRegister one,
                                      trace::VirtualRegister other) const;

  const replay::State &state_;
  std::vector<trace::InstructionId> code_; ///< With none at the start of each block.
  std::unordered_map<trace::InstructionId, Position> instructions_;
  std::unordered_map<trace::BlockId, Stretch> blocks_;
};

} // namespace cglens::analysis
