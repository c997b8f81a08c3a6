// The blocks that a function can reach, with what it takes to put values into SSA form.
#pragma once

#include "engine/replay/state.h"

namespace cglens::analysis::flow {

/// Stands for no block, item or value. As a predecessor of the entry block, it is the caller.
inline constexpr std::uint32_t None = UINT32_MAX;

/// Blocks go by their places in a preorder of the dominator tree, so the entry is 0.
class Dominance {
public:
  struct Block {
    trace::BlockId id;
    std::vector<std::uint32_t> predecessors; ///< Each once.
    std::vector<std::uint32_t> successors;
    std::vector<std::uint32_t> frontier;
    std::uint32_t dominator = None;
    std::uint32_t subtreeEnd = 0;
  };

  explicit Dominance(const replay::State &state);

  std::uint32_t size() const { return static_cast<std::uint32_t>(blocks_.size()); }
  const Block &operator[](std::uint32_t block) const { return blocks_[block]; }
  /// None for one that cannot be reached.
  std::uint32_t find(trace::BlockId id) const {
    return id.index() < places_.size() ? places_[id.index()] : None;
  }
  bool dominates(std::uint32_t above, std::uint32_t below) const {
    return above <= below && below < blocks_[above].subtreeEnd;
  }

private:
  void findFrontiers();

  std::vector<Block> blocks_;
  std::vector<std::uint32_t> places_;
};

} // namespace cglens::analysis::flow
