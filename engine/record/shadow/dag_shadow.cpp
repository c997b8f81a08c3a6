#include "engine/record/shadow/dag_shadow.h"

#include "engine/record/shadow/describe_node.h"

namespace cglens::record {

void DagShadow::forget(const llvm::SDNode *node) {
  if (const auto known = nodes_.find(node); known != nodes_.end()) {
    erased_.push_back(known->second.id);
    nodes_.erase(known);
  }
}

trace::Node DagShadow::describe(const llvm::SDNode &node) {
  trace::Node result = describeNode(node, DAG, slots_);
  result.id = idOf(&node);
  result.location = tables_.location(node.getDebugLoc().get());
  for (const llvm::SDValue operand : node.op_values())
    if (const trace::NodeId id = idOf(operand.getNode()))
      result.operands.push_back({id, operand.getResNo()});
  return result;
}

std::optional<trace::DagDelta> DagShadow::readAll() {
  trace::DagDelta delta{.opens = std::exchange(opens_, {})};
  std::size_t count = 0;
  for (const llvm::SDNode &node : DAG.allnodes()) {
    ++count;
    if (KnownNode &known = nodes_[&node]; !known.id)
      known.id = tables_.newNode();
  }
  if (count != nodes_.size()) {
    for (auto &[node, known] : llvm::make_early_inc_range(nodes_))
      if (node->getOpcode() == llvm::ISD::DELETED_NODE)
        forget(node);
  }
  for (const llvm::SDNode &node : DAG.allnodes()) {
    Fingerprint print = fingerprint(node);
    for (const llvm::SDValue operand : node.op_values())
      print.add(idOf(operand.getNode()).index(), operand.getResNo());
    if (std::exchange(nodes_[&node].fingerprint, print.value()) != print.value())
      delta.nodes.push_back(describe(node));
  }
  delta.erased = std::exchange(erased_, {});
  std::ranges::sort(delta.erased);
  if (const trace::NodeId root = idOf(DAG.getRoot().getNode()); std::exchange(root_, root) != root)
    delta.root = root;
  return delta.empty() ? std::nullopt : std::optional(std::move(delta));
}

} // namespace cglens::record
