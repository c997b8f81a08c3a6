#include "engine/analysis/flow/dominance.h"

#include "engine/analysis/cfg/flow_graph.h"

namespace cglens::analysis::flow {

Dominance::Dominance(const replay::State &state) : places_(state.blocks.size(), None) {
  const std::vector<trace::BlockId> &layout = state.layout(state.level);
  if (layout.empty())
    return;
  const FlowGraph graph(state);
  std::vector<std::vector<trace::BlockId>> children(state.blocks.size());
  for (const trace::BlockId block : state.presentBlocks())
    if (const trace::BlockId above = graph.dominator(block))
      children[above.index()].push_back(block);
  for (std::vector work{layout.front()}; !work.empty();) {
    const trace::BlockId block = work.back();
    work.pop_back();
    if (find(block) != None)
      continue;
    places_[block.index()] = size();
    blocks_.push_back({.id = block, .dominator = find(graph.dominator(block))});
    work.insert(work.end(), children[block.index()].rbegin(), children[block.index()].rend());
  }
  blocks_.front().predecessors.push_back(None);
  for (std::uint32_t place = 0; place < size(); ++place)
    for (const trace::BlockId id : graph.predecessors(blocks_[place].id))
      if (const std::uint32_t from = find(id); from != None) {
        blocks_[place].predecessors.push_back(from);
        blocks_[from].successors.push_back(place);
      }
  for (std::uint32_t place = size(); place-- > 0;) {
    Block &block = blocks_[place];
    block.subtreeEnd = std::max(block.subtreeEnd, place + 1);
    if (block.dominator != None)
      blocks_[block.dominator].subtreeEnd =
          std::max(blocks_[block.dominator].subtreeEnd, block.subtreeEnd);
  }
  findFrontiers();
}

void Dominance::findFrontiers() {
  for (std::uint32_t join = 0; join < size(); ++join)
    for (std::uint32_t from : blocks_[join].predecessors)
      for (; from != None && from != blocks_[join].dominator; from = blocks_[from].dominator) {
        std::vector<std::uint32_t> &frontier = blocks_[from].frontier;
        if (!frontier.empty() && frontier.back() == join)
          break;
        frontier.push_back(join);
      }
}

} // namespace cglens::analysis::flow
