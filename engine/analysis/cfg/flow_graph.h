// The shape of a function's control flow at one step: predecessors, dominators and loops.
//
// All of it is worked out from the successors, so it holds even while a pass has LLVM's own
// analyses out of date. A loop is a natural one: a cycle with two entries is none. Dominators and
// loops are worked out when they are first asked for, so a graph is for one thread at a time.
#pragma once

#include "engine/replay/changes.h"

#include <span>

namespace cglens::analysis {

struct Loop {
  trace::BlockId header;
  std::set<trace::BlockId> blocks; ///< With those of the loops inside it.
  std::optional<std::size_t> parent;
};

class FlowGraph {
public:
  /// `state` must outlive this, and stay as it is.
  explicit FlowGraph(const replay::State &state);

  /// Each once, however many edges join the two.
  std::span<const trace::BlockId> predecessors(trace::BlockId block) const & {
    const Neighbours &own = neighbours_[block.index()];
    return std::span(predecessors_).subspan(own.firstPredecessor, own.predecessors);
  }
  void predecessors(trace::BlockId) const && = delete;

  /// The immediate one. None for the entry, and for a block that cannot be reached.
  trace::BlockId dominator(trace::BlockId block) const { return inTree(block).dominator; }
  bool dominates(trace::BlockId above, trace::BlockId below) const;
  /// The nearest. A block that is none, or that cannot be reached, does not count.
  trace::BlockId commonDominator(trace::BlockId one, trace::BlockId other) const;

  /// Each comes after those that hold it.
  const std::vector<Loop> &loops() const;
  /// The innermost, or null.
  const Loop *loopOf(trace::BlockId block) const;
  std::size_t loopDepth(trace::BlockId block) const;

  bool isBackEdge(replay::Edge edge) const { return dominates(edge.to, edge.from); }
  /// It leaves a block with several successors for one with several predecessors.
  bool isCritical(replay::Edge edge) const;
  /// Machine code can take it by running off the end of the block.
  bool fallsThrough(replay::Edge edge) const;

private:
  struct Neighbours {
    std::uint32_t firstPredecessor = 0;
    std::uint32_t predecessors = 0;
    std::uint32_t successors = 0;
    trace::BlockId next;
  };
  struct TreeNode {
    std::uint32_t rank = 0; ///< In reverse post-order, from 1. 0 if it cannot be reached.
    trace::BlockId dominator;
    /// The blocks that it dominates are the `size` from `place` on, in the tree's pre-order.
    std::uint32_t place = 0;
    std::uint32_t size = 0;
  };

  const TreeNode &inTree(trace::BlockId block) const {
    if (tree_.empty())
      growTree();
    return tree_[block.index()];
  }
  void growTree() const;
  void rankBlocks(trace::BlockId entry) const;
  void findDominators() const;
  trace::BlockId meet(trace::BlockId one, trace::BlockId other) const;
  void findLoop(trace::BlockId header) const;

  const replay::State &state_;
  std::vector<Neighbours> neighbours_;
  std::vector<trace::BlockId> predecessors_;
  mutable std::vector<TreeNode> tree_;
  mutable std::vector<trace::BlockId> order_; ///< By rank.
  mutable std::vector<Loop> loops_;
  mutable std::vector<std::optional<std::size_t>>
      innermost_; ///< By block, once there are `loops_`.
};

} // namespace cglens::analysis
