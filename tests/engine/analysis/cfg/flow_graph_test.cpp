// Dominators and loops, against their definitions.
#include "tests/support/tools.h"

#include "engine/analysis/cfg/flow_graph.h"

namespace cglens::test {
namespace {

using trace::BlockId;

std::set<BlockId> reachedWithout(const replay::State &state, BlockId avoided) {
  std::set<BlockId> reached;
  for (std::vector<BlockId> pending{BlockId(0)}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (block != avoided && reached.insert(block).second)
      for (const trace::Successor &next : state[block].header->successors)
        pending.push_back(next.block);
  }
  return reached;
}

} // namespace

TEST_CASE("a block dominates those that cannot be reached without it, on random graphs") {
  std::mt19937 random(GENERATE(range(0U, 200U)));
  const std::size_t count = 2 + random() % 12;
  std::vector<trace::Block> headers(count);
  replay::State state;
  for (std::size_t index = 0; index < count; ++index) {
    headers[index].id = BlockId(index);
    for (auto edges = random() % 4; edges > 0; --edges)
      headers[index].successors.push_back({BlockId(1 + random() % (count - 1))});
    state.blocks.push_back({&headers[index]});
    state.layouts[0].emplace_back(index);
  }
  const analysis::FlowGraph flow(state);
  const std::set<BlockId> reached = reachedWithout(state, {});
  for (const BlockId above : reached) {
    const std::set<BlockId> without = reachedWithout(state, above);
    for (const BlockId below : reached)
      REQUIRE(flow.dominates(above, below) == !without.contains(below));
  }
  for (const BlockId one : reached)
    for (const BlockId other : reached) {
      const BlockId common = flow.commonDominator(one, other);
      for (const BlockId above : reached)
        REQUIRE(flow.dominates(above, common) ==
                (flow.dominates(above, one) && flow.dominates(above, other)));
    }
  for (const analysis::Loop &loop : flow.loops())
    for (const BlockId block : loop.blocks)
      REQUIRE(flow.dominates(loop.header, block));
}

} // namespace cglens::test
