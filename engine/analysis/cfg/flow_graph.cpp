#include "engine/analysis/cfg/flow_graph.h"

namespace cglens::analysis {

using trace::BlockId;

FlowGraph::FlowGraph(const replay::State &state) : state_(state), facts_(state.blocks.size()) {
  for (const BlockId block : state.presentBlocks())
    for (const trace::Successor &successor : state[block].header->successors)
      if (auto &known = at(successor.block).predecessors; known.empty() || known.back() != block) {
        known.push_back(block);
        ++at(block).successors;
      }
  const std::vector<BlockId> &layout = state.layout(state.level);
  if (layout.empty())
    return;
  for (std::size_t index = 1; index < layout.size(); ++index)
    at(layout[index - 1]).next = layout[index];
  const std::vector<BlockId> order = rankBlocks(layout.front());
  findDominators(order);
  for (const BlockId block : order)
    findLoop(block);
}

std::vector<BlockId> FlowGraph::rankBlocks(BlockId entry) {
  std::vector<BlockId> order;
  std::vector<std::pair<BlockId, std::size_t>> path{{entry, 0}};
  at(entry).rank = 1;
  while (!path.empty()) {
    const auto [block, taken] = path.back();
    const std::vector<trace::Successor> &successors = state_[block].header->successors;
    if (taken == successors.size()) {
      order.push_back(block);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    if (const BlockId next = successors[taken].block; state_.has(next) && at(next).rank == 0) {
      at(next).rank = 1;
      path.emplace_back(next, 0);
    }
  }
  std::reverse(order.begin(), order.end());
  for (std::size_t index = 0; index < order.size(); ++index)
    at(order[index]).rank = index + 1;
  return order;
}

// The iteration of Cooper, Harvey and Kennedy.
void FlowGraph::findDominators(const std::vector<BlockId> &order) {
  const auto meet = [&](BlockId one, BlockId other) {
    while (one != other)
      if (at(one).rank > at(other).rank)
        one = at(one).dominator;
      else
        other = at(other).dominator;
    return one;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t index = 1; index < order.size(); ++index) {
      Facts &facts = at(order[index]);
      BlockId found;
      for (const BlockId predecessor : facts.predecessors)
        if (predecessor == order.front() || at(predecessor).dominator)
          found = found ? meet(found, predecessor) : predecessor;
      changed |= found != facts.dominator;
      facts.dominator = found;
    }
  }
}

void FlowGraph::findLoop(BlockId header) {
  std::vector<BlockId> work = predecessors(header);
  std::erase_if(work, [&](BlockId from) { return !isBackEdge({from, header}); });
  if (work.empty())
    return;
  Loop loop{header, {header}, at(header).loop};
  while (!work.empty()) {
    const BlockId block = work.back();
    work.pop_back();
    if (at(block).rank != 0 && loop.blocks.insert(block).second)
      work.insert(work.end(), predecessors(block).begin(), predecessors(block).end());
  }
  for (const BlockId block : loop.blocks)
    at(block).loop = loops_.size();
  loops_.push_back(std::move(loop));
}

bool FlowGraph::dominates(BlockId above, BlockId below) const {
  if (at(above).rank == 0)
    return false;
  while (at(below).rank > at(above).rank)
    below = at(below).dominator;
  return below == above;
}

const Loop *FlowGraph::loopOf(BlockId block) const {
  const std::optional<std::size_t> &loop = at(block).loop;
  return loop ? &loops_[*loop] : nullptr;
}

std::size_t FlowGraph::loopDepth(BlockId block) const {
  std::size_t depth = 0;
  for (auto loop = at(block).loop; loop; loop = loops_[*loop].parent)
    ++depth;
  return depth;
}

bool FlowGraph::isCritical(replay::Edge edge) const {
  return at(edge.from).successors > 1 && predecessors(edge.to).size() > 1;
}

bool FlowGraph::fallsThrough(replay::Edge edge) const {
  using trace::Instruction;
  if (state_.level == trace::Level::Ir || at(edge.from).next != edge.to ||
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
