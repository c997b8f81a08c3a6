// Which of LLVM's functions asked for each node.
//
// A rule has often returned by the time that its result replaces a node. So the stack is taken when
// the result is made, or when LLVM finds that the DAG has such a node already.
#pragma once

#include "engine/record/call_stacks.h"

#include <llvm/CodeGen/SelectionDAG.h>

namespace cglens::record {

class NodeMakers : public llvm::SelectionDAG::DAGUpdateListener {
public:
  NodeMakers(llvm::SelectionDAG &dag, CallStacks &stacks);
  NodeMakers(const NodeMakers &) = delete;
  NodeMakers &operator=(const NodeMakers &) = delete;
  ~NodeMakers() override;

  /// The one that is watching this table of nodes, if any.
  static NodeMakers *of(const void *table) { return table == watchedTable ? watcher : nullptr; }

  void askedFor(const llvm::SDNode *node);
  /// A rule is at work, though it may make nothing. The first sign of it counts.
  void sawRule();
  /// The function at that address has chosen the node as a replacement, though it may not have made
  /// it.
  void chose(const llvm::SDNode *node, const void *function);
  void NodeInserted(llvm::SDNode *node) override { askedFor(node); }

  /// Absent if no rule has asked for `result` as the replacement of `replaced`.
  std::optional<std::uint32_t> makerOf(const llvm::SDNode *result,
                                       const llvm::SDNode *replaced) const;
  /// Null if none has been asked for since `forget`.
  const llvm::SDNode *latest() const { return latest_; }
  std::optional<std::uint32_t> latestStack() const { return latestStack_; }
  /// A rule has ended.
  void forget();

  /// While this is set, no stack is taken.
  bool &asleep() { return asleep_; }
  /// While this is set, it is the stack of every node.
  std::optional<std::uint32_t> &pinned() { return pinned_; }

private:
  static inline const void *watchedTable = nullptr;
  static inline NodeMakers *watcher = nullptr;

  CallStacks &stacks_;
  std::vector<std::pair<const llvm::SDNode *, std::uint32_t>> asked_;
  std::pair<const llvm::SDNode *, std::uint32_t> chosen_;
  const llvm::SDNode *latest_ = nullptr;
  std::optional<std::uint32_t> latestStack_;
  std::optional<std::uint32_t> pinned_;
  bool asleep_ = false;
};

} // namespace cglens::record
