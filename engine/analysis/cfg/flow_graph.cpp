#include "engine/analysis/cfg/flow_graph.h"

#include <utility>

namespace cglens::analysis {

using trace::BlockId;

FlowGraph::FlowGraph(const replay::State &state) : state_(state), neighbours_(state.blocks.size()) {
  std::vector<replay::Edge> edges;
  std::vector<BlockId> latestSource(state.blocks.size());
  for (const BlockId block : state.presentBlocks())
    for (const trace::Successor &successor : state[block].header->successors)
      if (std::exchange(latestSource[successor.block.index()], block) != block) {
        edges.push_back({block, successor.block});
        ++neighbours_[block.index()].successors;
        ++neighbours_[successor.block.index()].predecessors;
      }
  for (std::uint32_t first = 0; Neighbours &block : neighbours_)
    block.firstPredecessor = std::exchange(first, first + std::exchange(block.predecessors, 0));
  predecessors_.resize(edges.size());
  for (const auto [from, to] : edges) {
    Neighbours &block = neighbours_[to.index()];
    predecessors_[block.firstPredecessor + block.predecessors++] = from;
  }
  const std::vector<BlockId> &layout = state.layout(state.level);
  for (std::size_t index = 1; index < layout.size(); ++index)
    neighbours_[layout[index - 1].index()].next = layout[index];
}

void FlowGraph::growTree() const {
  tree_.resize(neighbours_.size());
  const std::vector<BlockId> &layout = state_.layout(state_.level);
  if (layout.empty())
    return;
  rankBlocks(layout.front());
  findDominators();
  // A block's children lie in what its size leaves them, in the opposite order to their ranks.
  for (std::size_t index = order_.size(); index-- > 0;) {
    TreeNode &node = tree_[order_[index].index()];
    ++node.size;
    if (node.dominator) {
      std::uint32_t &siblings = tree_[node.dominator.index()].size;
      node.place = 1 + std::exchange(siblings, siblings + node.size);
    }
  }
  for (const BlockId block : order_)
    if (TreeNode &node = tree_[block.index()]; node.dominator)
      node.place += tree_[node.dominator.index()].place;
}

void FlowGraph::rankBlocks(BlockId entry) const {
  std::vector<std::pair<BlockId, std::size_t>> path{{entry, 0}};
  tree_[entry.index()].rank = 1;
  while (!path.empty()) {
    const auto [block, taken] = path.back();
    const std::vector<trace::Successor> &successors = state_[block].header->successors;
    if (taken == successors.size()) {
      order_.push_back(block);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    if (const BlockId next = successors[taken].block;
        state_.has(next) && std::exchange(tree_[next.index()].rank, 1) == 0)
      path.emplace_back(next, 0);
  }
  std::reverse(order_.begin(), order_.end());
  for (std::uint32_t rank = 0; const BlockId block : order_)
    tree_[block.index()].rank = ++rank;
}

BlockId FlowGraph::meet(BlockId one, BlockId other) const {
  while (one != other)
    if (tree_[one.index()].rank > tree_[other.index()].rank)
      one = tree_[one.index()].dominator;
    else
      other = tree_[other.index()].dominator;
  return one;
}

// The iteration of Cooper, Harvey and Kennedy.
void FlowGraph::findDominators() const {
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : std::span(order_).subspan(1)) {
      BlockId found;
      for (const BlockId predecessor : predecessors(block))
        if (predecessor == order_.front() || tree_[predecessor.index()].dominator)
          found = found ? meet(found, predecessor) : predecessor;
      changed |= std::exchange(tree_[block.index()].dominator, found) != found;
    }
  }
}

void FlowGraph::findLoop(BlockId header) const {
  std::vector<BlockId> work;
  std::ranges::copy_if(predecessors(header), std::back_inserter(work),
                       [&](BlockId from) { return isBackEdge({from, header}); });
  if (work.empty())
    return;
  std::vector<BlockId> blocks{header};
  const auto parent = std::exchange(innermost_[header.index()], loops_.size());
  while (!work.empty()) {
    const BlockId block = work.back();
    work.pop_back();
    if (inTree(block).rank != 0 &&
        std::exchange(innermost_[block.index()], loops_.size()) != loops_.size()) {
      blocks.push_back(block);
      std::ranges::copy(predecessors(block), std::back_inserter(work));
    }
  }
  std::ranges::sort(blocks); // A set takes them much faster in order.
  loops_.push_back({header, {blocks.begin(), blocks.end()}, parent});
}

bool FlowGraph::dominates(BlockId above, BlockId below) const {
  return inTree(below).rank != 0 && inTree(below).place - inTree(above).place < inTree(above).size;
}

BlockId FlowGraph::commonDominator(BlockId one, BlockId other) const {
  const auto counts = [&](BlockId block) { return block && inTree(block).rank != 0; };
  if (counts(one) && counts(other))
    return dominates(one, other) ? one : meet(one, other);
  return counts(one) ? one : counts(other) ? other : BlockId();
}

const std::vector<Loop> &FlowGraph::loops() const {
  if (innermost_.empty()) {
    innermost_.resize(neighbours_.size());
    if (tree_.empty())
      growTree();
    for (const BlockId block : order_)
      findLoop(block);
  }
  return loops_;
}

const Loop *FlowGraph::loopOf(BlockId block) const {
  const std::vector<Loop> &all = loops();
  const std::optional<std::size_t> &loop = innermost_[block.index()];
  return loop ? &all[*loop] : nullptr;
}

std::size_t FlowGraph::loopDepth(BlockId block) const {
  const std::vector<Loop> &all = loops();
  std::size_t depth = 0;
  for (auto loop = innermost_[block.index()]; loop; loop = all[*loop].parent)
    ++depth;
  return depth;
}

bool FlowGraph::isCritical(replay::Edge edge) const {
  return neighbours_[edge.from.index()].successors > 1 && predecessors(edge.to).size() > 1;
}

bool FlowGraph::fallsThrough(replay::Edge edge) const {
  using trace::Instruction;
  if (state_.level == trace::Level::Ir || neighbours_[edge.from.index()].next != edge.to ||
      state_[edge.to].header->landingPad)
    return false;
  const std::vector<trace::InstructionId> &code = state_[edge.from].code;
  for (std::size_t index = code.size(); index-- > 0;) {
    const Instruction &last = state_[code[index]];
    // A return in a block that has a successor is a predicated one.
    if (last.is(Instruction::Barrier) && !last.is(Instruction::Return))
      return false;
    if (!last.is(Instruction::Debug) && !last.is(Instruction::InsideBundle))
      break;
  }
  return true;
}

} // namespace cglens::analysis
