#include "engine/record/selection/node_makers.h"

#include "engine/record/probes/probe.h"

namespace cglens::record {

NodeMakers::NodeMakers(llvm::SelectionDAG &dag, CallStacks &stacks)
    : DAGUpdateListener(dag), stacks_(stacks) {
  watchedTable = static_cast<const llvm::FoldingSetBase *>(&dag.CSEMap);
  watcher = this;
}

NodeMakers::~NodeMakers() { watchedTable = watcher = nullptr; }

void NodeMakers::askedFor(const llvm::SDNode *node) {
  if (asleep_)
    return;
  latest_ = node;
  latestStack_ = pinned_ ? *pinned_ : stacks_.glimpse();
  asked_.emplace_back(node, *latestStack_);
}

void NodeMakers::sawRule() {
  if (!asleep_ && !latestStack_)
    latestStack_ = stacks_.glimpse();
}

void NodeMakers::chose(const llvm::SDNode *node, const void *function) {
  chosen_ = {node, stacks_.at(function)};
}

std::optional<std::uint32_t> NodeMakers::makerOf(const llvm::SDNode *result,
                                                 const llvm::SDNode *replaced) const {
  if (result == nullptr)
    return std::nullopt;
  // A node that is in use may have been looked up by a rule that came to nothing.
  if (result->use_empty() || (result == latest_ && !result->isOperandOf(replaced)))
    for (const auto &[node, stack] : llvm::reverse(asked_))
      if (node == result)
        return stack;
  return chosen_.first == result ? std::optional(chosen_.second) : std::nullopt;
}

void NodeMakers::forget() {
  asked_.clear();
  chosen_ = {};
  latest_ = nullptr;
  latestStack_.reset();
}

CGLENS_PROBE(findNode,
             "_ZN4llvm14FoldingSetBase19FindNodeOrInsertPosERKNS_16FoldingSetNodeIDERPvRKNS0_"
             "14FoldingSetInfoE",
             llvm::FoldingSetNode *, void *table, const void *key, void *place, const void *info) {
  llvm::FoldingSetNode *found = findNode(table, key, place, info);
  if (NodeMakers *makers = found != nullptr ? NodeMakers::of(table) : nullptr)
    makers->askedFor(static_cast<const llvm::SDNode *>(found));
  return found;
}

} // namespace cglens::record
