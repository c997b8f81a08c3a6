#include "engine/analysis/flow/origins.h"
#include "engine/trace/stable_sort.h"

namespace cglens::analysis::flow {
namespace {

bool passesOn(const Node &node) {
  return node.kind == Node::Kind::Copy || node.kind == Node::Kind::Reloaded ||
         node.kind == Node::Kind::Leftover;
}

bool isConditional(const ValueGraph &graph, const Node &node) {
  return node.kind == Node::Kind::Result &&
         graph.instruction(node.at).behaviour.is(trace::Behaviour::Predicated);
}

template <class T> void tidy(std::vector<T> &list) {
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

} // namespace

std::vector<ValueId> originsOf(const ValueGraph &graph, std::span<const ValueId> values,
                               bool throughFrame) {
  return OriginSets(graph, throughFrame).of(values);
}

std::vector<ValueId> OriginSets::of(std::span<const ValueId> values) {
  std::vector<ValueId> all;
  for (const ValueId value : values)
    std::ranges::copy(of(value), std::back_inserter(all));
  if (values.size() > 1)
    tidy(all);
  return all;
}

const std::vector<ValueId> &OriginSets::of(ValueId value) {
  const ValueId root = graph_.root(value);
  if (const auto known = known_.find(root); known != known_.end())
    return known->second;
  seenFor_.resize(graph_.size(), None);
  std::vector<ValueId> origins;
  for (std::vector work{root}; !work.empty();) {
    const ValueId next = graph_.root(work.back());
    work.pop_back();
    if (std::exchange(seenFor_[next], root) == root)
      continue;
    const Node &node = graph_[next];
    if (const auto known = node.kind == Node::Kind::Meeting ? known_.find(next) : known_.end();
        known != known_.end())
      std::ranges::copy_if(known->second, std::back_inserter(origins),
                           [&](ValueId one) { return std::exchange(seenFor_[one], root) != root; });
    else if (node.kind == Node::Kind::Meeting)
      std::ranges::copy(graph_.inputsOf(next), std::back_inserter(work));
    else if (node.kind == Node::Kind::Reloaded && throughFrame_)
      work.push_back(node.input);
    else
      origins.push_back(next);
    if (node.kind == Node::Kind::Leftover)
      work.push_back(node.input);
  }
  std::ranges::sort(origins);
  return known_[root] = std::move(origins);
}

Route routeTo(const ValueGraph &graph, std::span<const ValueId> values) {
  Route route;
  std::unordered_set<ValueId> seen;
  for (std::vector<ValueId> work(values.begin(), values.end()); !work.empty();) {
    const ValueId value = work.back();
    work.pop_back();
    if (!seen.insert(value).second)
      continue;
    const Node &node = graph[value];
    const std::uint32_t writer = graph.writerOf(value);
    // A slot that no known spill has filled says nothing, and the load is as far as it goes.
    const bool lost =
        node.kind == Node::Kind::Reloaded && graph.root(node.input) == ValueGraph::Undefined;
    if (node.kind == Node::Kind::Meeting)
      std::ranges::copy(graph.inputsOf(value), std::back_inserter(work));
    else if (passesOn(node) && !lost && node.kind != Node::Kind::Leftover)
      work.push_back(node.input);
    else if (node.kind != Node::Kind::Padding && node.kind != Node::Kind::Leftover)
      route.origins.push_back(value);
    if (isConditional(graph, node))
      work.push_back(node.overwrote);
    if (writer != None && !lost &&
        (node.kind == Node::Kind::Meeting || node.kind == Node::Kind::Copy ||
         node.kind == Node::Kind::Reloaded))
      route.carriers.push_back(writer);
  }
  const auto cause = [&](ValueId one) { return std::pair(graph.writerOf(one), graph[one].kind); };
  stableSort(route.origins, std::less(), cause);
  // The lanes of one register are one origin. Two arguments are two.
  route.origins.erase(
      std::unique(route.origins.begin(), route.origins.end(),
                  [&](ValueId one, ValueId other) {
                    return cause(one) == cause(other) &&
                           (graph[one].kind != Node::Kind::Given ||
                            graph.locations().registerOf(graph[one].location) ==
                                graph.locations().registerOf(graph[other].location));
                  }),
      route.origins.end());
  tidy(route.carriers);
  return route;
}

Supply supplyOf(const ValueGraph &graph, std::span<const ValueId> values, ValueId first) {
  using Origin = Supply::Origin;
  Supply supply;
  for (const std::span<const ValueId> some : {std::span<const ValueId>(&first, 1), values}) {
    const Route route = routeTo(graph, some);
    for (const ValueId value : route.origins) {
      const Node &node = graph[value];
      Origin origin{.kind = node.kind == Node::Kind::Clobbered ? Origin::Kind::Clobbered
                            : graph.isGarbage(value)           ? Origin::Kind::Undefined
                            : node.kind == Node::Kind::Given   ? Origin::Kind::Given
                                                               : Origin::Kind::Result};
      if (origin.kind == Origin::Kind::Given)
        origin.reg = graph.locations().registerOf(node.location);
      else if (graph.writerOf(value) != None)
        origin.instruction = graph.instruction(node.at).id;
      // The upper lanes of a register are often undefined, and that is of no interest.
      if (std::ranges::count(supply.origins, origin) == 0 &&
          (origin.kind != Origin::Kind::Undefined || some.data() == &first))
        supply.origins.push_back(origin);
    }
    supply.carriers.clear();
    for (const std::uint32_t item : route.carriers)
      supply.carriers.push_back(graph.instruction(item).id);
  }
  return supply;
}

Reach reachOf(const ValueGraph &graph, std::span<const ValueId> values) {
  std::unordered_multimap<ValueId, ValueId> takers;
  for (ValueId value = 0; value < graph.size(); ++value)
    if (const Node &node = graph[value]; node.kind == Node::Kind::Meeting)
      for (const ValueId input : graph.inputsOf(value))
        takers.emplace(input, value);
    else if (passesOn(node))
      takers.emplace(node.input, value);
    else if (isConditional(graph, node))
      takers.emplace(node.overwrote, value);
  Reach reach;
  std::vector<bool> reached(graph.size());
  for (std::vector<ValueId> work(values.begin(), values.end()); !work.empty();) {
    const ValueId value = work.back();
    work.pop_back();
    if (reached[value] || value <= ValueGraph::Padding)
      continue;
    reached[value] = true;
    for (auto [taker, end] = takers.equal_range(value); taker != end; ++taker) {
      work.push_back(taker->second);
      if (const Node::Kind kind = graph[taker->second].kind; kind != Node::Kind::Leftover &&
                                                             kind != Node::Kind::Result &&
                                                             graph.writerOf(taker->second) != None)
        reach.carriers.push_back(graph.writerOf(taker->second));
    }
  }
  tidy(reach.carriers);
  for (std::uint32_t item = 0; item < graph.items().size(); ++item)
    if (!graph.instruction(item).is(trace::Instruction::Debug) && !graph.items()[item].carries &&
        !std::ranges::binary_search(reach.carriers, item) &&
        std::ranges::any_of(graph.readsOf(item), [&](const Read &read) {
          return (read.operand == SlotOperand ||
                  !graph.instruction(item).operands[read.operand].is(trace::Operand::Undef)) &&
                 std::ranges::any_of(graph.valuesOf(read),
                                     [&](ValueId one) { return reached[one]; });
        }))
      reach.readers.push_back(item);
  return reach;
}

} // namespace cglens::analysis::flow
