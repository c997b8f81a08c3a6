// The shape of a function's control flow at one step: predecessors, dominators and loops.
//
// All of it is worked out from the successors, so it holds even while a pass has LLVM's own
// analyses out of date. A loop is a natural one: a cycle with two entries is none.
#pragma once

#include "engine/replay/changes.h"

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
  const std::vector<trace::BlockId> &predecessors(trace::BlockId block) const {
    return at(block).predecessors;
  }
  /// The immediate one. None for the entry, and for a block that cannot be reached.
  trace::BlockId dominator(trace::BlockId block) const { return at(block).dominator; }
  bool dominates(trace::BlockId above, trace::BlockId below) const;

  /// Each comes after those that hold it.
  const std::vector<Loop> &loops() const { return loops_; }
  /// The innermost, or null.
  const Loop *loopOf(trace::BlockId block) const;
  std::size_t loopDepth(trace::BlockId block) const;

  bool isBackEdge(replay::Edge edge) const { return dominates(edge.to, edge.from); }
  /// It leaves a block with several successors for one with several predecessors.
  bool isCritical(replay::Edge edge) const;
  /// Machine code can take it by running off the end of the block.
  bool fallsThrough(replay::Edge edge) const;

private:
  struct Facts {
    std::vector<trace::BlockId> predecessors;
    std::size_t successors = 0;
    trace::BlockId next;
    std::size_t rank = 0; ///< In reverse post-order, from 1. 0 if it cannot be reached.
    trace::BlockId dominator;
    std::optional<std::size_t> loop;
  };

  const Facts &at(trace::BlockId block) const { return facts_[block.index()]; }
  Facts &at(trace::BlockId block) { return facts_[block.index()]; }
  std::vector<trace::BlockId> rankBlocks(trace::BlockId entry);
  void findDominators(const std::vector<trace::BlockId> &order);
  void findLoop(trace::BlockId header);

  const replay::State &state_;
  std::vector<Facts> facts_;
  std::vector<Loop> loops_;
};

} // namespace cglens::analysis
