#include "engine/lab/scheduling/load_clusters.h"

#include <algorithm>
#include <set>

namespace cglens::lab {

namespace {

using trace::LoadAnswers;
using trace::NodeResult;

class Clusterer {
public:
  explicit Clusterer(WorkingDag &dag) : dag_(dag) {
    for (const LoadAnswers &load : dag.answers().loads)
      if (!dag.answersOf(load.node).is(trace::NodeAnswers::Tied))
        loads_[load.node] = &load;
    for (const trace::UseList &list : dag.answers().chains)
      uses_[list.node] = list.uses;
  }

  std::vector<trace::event::SchedCluster> run() {
    std::vector<trace::event::SchedCluster> clusters;
    for (const trace::NodeAnswers &one : dag_.answers().nodes)
      if (const auto load = loads_.find(one.node); load != loads_.end())
        if (const Loads glued = glue(nearEnough(neighboursOf(*load->second))); glued.size() > 1)
          clusters.push_back(describe(glued));
    return clusters;
  }

private:
  using Loads = std::vector<const LoadAnswers *>;

  /// The loads from the same base on the same chain, by offset, the load itself among them.
  Loads neighboursOf(const LoadAnswers &load) {
    constexpr std::size_t Patience = 100; // Uses in a row that do not match.
    const std::vector<NodeResult> &operands = dag_[load.node].operands;
    if (operands.empty() || dag_.typeOf(operands.back()) != ChainType)
      return {};
    const NodeResult chain = operands.back();
    std::map<std::int64_t, const LoadAnswers *> firstAt{{load.offset, &load}};
    std::multiset<std::int64_t> offsets{load.offset};
    std::set<NodeId> seen{load.node};
    std::size_t misses = 0;
    for (const NodeResult use : uses_[chain.node]) {
      if (misses++ == Patience)
        break;
      const auto other = loads_.find(use.node);
      if (use.result != chain.result || !seen.insert(use.node).second || other == loads_.end() ||
          other->second->base != load.base || other->second->offset == *offsets.begin())
        continue;
      firstAt.emplace(other->second->offset, other->second);
      offsets.insert(other->second->offset);
      misses = 1;
    }
    Loads sorted;
    for (const std::int64_t offset : offsets)
      sorted.push_back(firstAt[offset]);
    return sorted;
  }

  static Loads nearEnough(Loads loads) {
    for (std::size_t index = 1; index < loads.size(); ++index)
      if (const auto near =
              std::ranges::find(loads[0]->near, loads[index]->node, &LoadAnswers::Near::load);
          near == loads[0]->near.end() || near->most < index)
        loads.resize(index);
    return loads;
  }

  /// A load that has glue already is passed over.
  Loads glue(const Loads &loads) {
    Loads glued;
    if (loads.size() < 2)
      return glued;
    std::optional<NodeResult> open;
    for (std::size_t index = 0; index < loads.size(); ++index) {
      trace::Node node = dag_[loads[index]->node];
      const bool last = index + 1 == loads.size();
      if (!node.types.empty() && node.types.back() != GlueType &&
          (!open || !dag_.gluedTo(node.id))) {
        if (open)
          node.operands.push_back(*open);
        open = {node.id, static_cast<std::uint32_t>(node.types.size())};
        if (!last)
          node.types.emplace_back(GlueType);
        morph(std::move(node));
        glued.push_back(loads[index]);
      } else if (last && open) {
        trace::Node loose = dag_[open->node];
        loose.types.pop_back();
        morph(std::move(loose));
      }
    }
    return glued;
  }

  void morph(trace::Node node) {
    for (const NodeResult operand : node.operands)
      std::erase_if(uses_[operand.node], [&](NodeResult use) { return use.node == node.id; });
    for (const NodeResult operand : node.operands)
      uses_[operand.node].insert(uses_[operand.node].begin(), {node.id, operand.result});
    dag_.change(std::move(node));
  }

  trace::event::SchedCluster describe(const Loads &loads) const {
    trace::event::SchedCluster cluster;
    for (const LoadAnswers *load : loads) {
      cluster.nodes.push_back(load->node);
      cluster.offsets.push_back(load->offset);
    }
    const std::vector<NodeResult> &first = dag_[cluster.nodes[0]].operands;
    if (const auto shared = std::ranges::find_first_of(first, dag_[cluster.nodes[1]].operands);
        shared != first.end())
      cluster.base = *shared;
    return cluster;
  }

  WorkingDag &dag_;
  std::unordered_map<NodeId, const LoadAnswers *> loads_;
  std::unordered_map<NodeId, std::vector<NodeResult>> uses_;
};

} // namespace

std::vector<trace::event::SchedCluster> clusterLoads(WorkingDag &dag) {
  return Clusterer(dag).run();
}

} // namespace cglens::lab
