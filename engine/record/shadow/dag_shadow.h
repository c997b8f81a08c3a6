// What one block's SelectionDAG was at the last look, and the lasting id of each node.
#pragma once

#include "engine/record/shadow/function_tables.h"
#include "engine/record/shadow/slots.h"

#include <llvm/CodeGen/SelectionDAG.h>

namespace cglens::record {

/// LLVM keeps listeners on a stack, so this must outlive any listener that is made after it.
class DagShadow : public llvm::SelectionDAG::DAGUpdateListener {
public:
  DagShadow(llvm::SelectionDAG &dag, trace::BlockId block, FunctionTables &tables, Slots &slots)
      : DAGUpdateListener(dag), opens_(block), tables_(tables), slots_(slots) {}

  std::optional<trace::DagDelta> readAll();
  /// None for a node that it has not read.
  trace::NodeId idOf(const llvm::SDNode *node) const { return nodes_.lookup(node).id; }

  // LLVM deletes some nodes unannounced, but announces every new one, even at an old address.
  void NodeInserted(llvm::SDNode *node) override { forget(node); }
  void NodeDeleted(llvm::SDNode *node, llvm::SDNode *) override { forget(node); }

private:
  struct KnownNode {
    trace::NodeId id;
    std::uint64_t fingerprint = 0;
  };

  void forget(const llvm::SDNode *node);
  trace::Node describe(const llvm::SDNode &node);

  trace::BlockId opens_;
  FunctionTables &tables_;
  Slots &slots_;
  llvm::DenseMap<const llvm::SDNode *, KnownNode> nodes_;
  std::vector<trace::NodeId> erased_;
  trace::NodeId root_;
};

} // namespace cglens::record
