#include "engine/lab/scheduling/unit_builder.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace cglens::lab {

namespace {

using trace::LatencySource;
using trace::NodeAnswers;
using trace::NodeResult;
using trace::Unit;
using Timing = trace::TargetAnswers::Timing;

constexpr std::string_view TokenFactor = "TokenFactor";

class Builder {
public:
  Builder(const WorkingDag &dag, const replay::Names &names) : dag_(dag), names_(names) {
    for (const auto &[version, erased] : dag.recorded().nodes) {
      if (erased)
        continue;
      if (const NodeId above = dag.gluedTo(version->id))
        glueUser_[above] = version->id;
      for (const NodeResult operand : dag[version->id].operands)
        used_.emplace(operand.node, operand.result);
    }
  }

  std::vector<Unit> build() && {
    std::unordered_set<NodeId> reached{dag_.recorded().root};
    for (std::vector<NodeId> stack{dag_.recorded().root}; !stack.empty();) {
      const NodeId id = stack.back();
      stack.pop_back();
      for (const NodeResult operand : dag_[id].operands)
        if (reached.insert(operand.node).second)
          stack.push_back(operand.node);
      if (!dag_[id].passive && !unitOf_.contains(id))
        fold(id);
    }
    for (Unit &unit : units_)
      for (auto node = unit.nodes.rbegin(); node != unit.nodes.rend(); ++node)
        for (std::size_t index = 0; index < dag_[*node].operands.size(); ++index)
          join(unit, *node, index);
    return std::move(units_);
  }

private:
  /// Makes a unit of the glue chain that holds `met`.
  void fold(NodeId met) {
    Unit &unit = units_.emplace_back(Unit{static_cast<UnitNumber>(units_.size())});
    const auto claim = [&](NodeId id) { return id && unitOf_.emplace(id, unit.number).second; };
    for (NodeId id = met; claim(id); id = dag_.gluedTo(id))
      unit.nodes.insert(unit.nodes.begin(), id);
    while (claim(glueUser_[unit.nodes.back()]))
      unit.nodes.push_back(glueUser_[unit.nodes.back()]);
    for (const NodeId id : unit.nodes) {
      const NodeAnswers &answers = dag_.answersOf(id);
      const bool last = id == unit.nodes.back();
      // LLVM does not ask whether the node that it met first is itself a call.
      for (const auto &[flag, set] :
           {std::pair{Unit::Call, id != met && answers.is(NodeAnswers::Call)},
            {Unit::TwoAddress, last && answers.is(NodeAnswers::Tied)},
            {Unit::Commutable, last && answers.is(NodeAnswers::Commutable)},
            {Unit::PhysicalClobbers, answers.is(NodeAnswers::ImplicitDefs)},
            {Unit::PhysicalDefs, answers.is(NodeAnswers::ImplicitDefs) && hasImplicitResult(id)}})
        unit.flags |= set ? flag : 0;
    }
    time(unit);
  }

  bool hasImplicitResult(NodeId id) const {
    for (std::uint32_t result = dag_.answersOf(id).defs; result < dag_[id].types.size(); ++result)
      if (const std::string_view type = dag_.typeOf({id, result});
          type != GlueType && type != ChainType && used_.contains({id, result}))
        return true;
    return false;
  }

  void time(Unit &unit) const {
    if (dag_[unit.nodes.back()].opcode == TokenFactor)
      return;
    if (dag_.answers().timing == Timing::Itinerary) {
      unit.source = LatencySource::Itinerary;
      for (const NodeId id : unit.nodes)
        unit.latency += dag_.answersOf(id).latency.value_or(0);
    } else {
      unit.source =
          dag_.answers().timing == Timing::Forced ? LatencySource::Forced : LatencySource::Default;
      unit.latency = dag_.answersOf(unit.nodes.back()).latency.value_or(1);
    }
  }

  trace::Dependence dataEdge(const Unit &producer, NodeId user, std::size_t index) const {
    constexpr std::size_t CopiedValue = 2; // After the chain and the register.
    const NodeAnswers &answers = dag_.answersOf(user);
    trace::Dependence edge{
        producer.number, trace::DependenceKind::Data, producer.latency, {}, producer.source};
    if (index == CopiedValue && answers.is(NodeAnswers::CostlyCopy))
      edge.reg = names_.physicalRegister(answers.reg);
    if (index < answers.operandLatencies.size() && answers.operandLatencies[index] >= 0) {
      edge.latency = static_cast<std::uint32_t>(answers.operandLatencies[index]);
      // A copy out of the block is likely to be coalesced.
      if (edge.latency > 1 && answers.is(NodeAnswers::VirtualCopy) &&
          dag_.answers().hasSuccessors) {
        --edge.latency;
        edge.source = LatencySource::LiveOutDiscount;
      }
    }
    return edge;
  }

  void join(Unit &unit, NodeId user, std::size_t index) {
    const NodeResult operand = dag_[user].operands[index];
    const auto producer = unitOf_.find(operand.node);
    if (producer == unitOf_.end() || producer->second == unit.number)
      return;
    const trace::Dependence edge =
        dag_.typeOf(operand) == ChainType
            ? trace::Dependence{producer->second, trace::DependenceKind::Order,
                                dag_[operand.node].opcode == TokenFactor ? 0U : 1U}
            : dataEdge(units_[producer->second], user, index);
    const auto twin = std::ranges::find_if(unit.preds, [&](const trace::Dependence &other) {
      return other.unit == edge.unit && other.kind == edge.kind && other.reg == edge.reg;
    });
    if (twin == unit.preds.end())
      unit.preds.push_back(edge);
    else if (twin->latency < edge.latency)
      *twin = edge;
  }

  const WorkingDag &dag_;
  const replay::Names &names_;
  std::unordered_map<NodeId, NodeId> glueUser_;
  std::set<std::pair<NodeId, std::uint32_t>> used_;
  std::unordered_map<NodeId, UnitNumber> unitOf_;
  std::vector<Unit> units_;
};

} // namespace

std::vector<trace::Unit> buildUnits(const WorkingDag &dag, const replay::Names &names) {
  return Builder(dag, names).build();
}

} // namespace cglens::lab
