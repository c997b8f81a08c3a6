// What one block's SelectionDAG was at the last look, and the lasting id of each node.
#pragma once

#include "engine/record/shadow/function_tables.h"
#include "engine/record/shadow/slots.h"

#include <llvm/CodeGen/SelectionDAG.h>

namespace cglens::record {

struct SDDbgValue;

/// LLVM keeps a deleted node's memory, and marks it.
inline bool isDeleted(const llvm::SDNode *node) {
  return node->getOpcode() == llvm::ISD::DELETED_NODE;
}

/// LLVM keeps listeners on a stack, so this must outlive any listener that is made after it.
class DagShadow : public llvm::SelectionDAG::DAGUpdateListener {
public:
  /// `visited` holds the IR instructions that the DAG was built from, in order.
  DagShadow(llvm::SelectionDAG &dag, trace::BlockId block,
            std::vector<trace::InstructionId> visited, FunctionTables &tables, Slots &slots)
      : DAGUpdateListener(dag), opens_(block), visited_(std::move(visited)), tables_(tables),
        slots_(slots) {}

  std::optional<trace::DagDelta> readAll();
  /// Reads only the nodes that LLVM has announced, or that were touched.
  std::optional<trace::DagDelta> readTouched();
  void touch(const llvm::SDNode *node) {
    if (node->getOpcode() !=
        llvm::ISD::HANDLENODE) // A handle lives on LLVM's stack, not in the DAG.
      touched_.push_back(node);
  }

  /// None for a node that it has not met.
  trace::NodeId idOf(const llvm::SDNode *node) const;
  /// Takes in a node that it has not met, to be written by the next read.
  trace::NodeId identify(const llvm::SDNode *node);

  /// The 7 of "t7".
  std::uint32_t numberOf(trace::NodeId id) const { return id.index() - all_.front().id.index(); }
  bool isWritten(trace::NodeId id) const { return id && numberOf(id) < written_; }

  // LLVM deletes some nodes unannounced, but announces every new one, even at an old address.
  void NodeInserted(llvm::SDNode *node) override;
  void NodeUpdated(llvm::SDNode *node) override { touch(node); }
  void NodeDeleted(llvm::SDNode *node, llvm::SDNode *) override { forget(node); }

private:
  struct KnownNode {
    const llvm::SDNode *node = nullptr; ///< Null once it is deleted.
    std::uint64_t fingerprint = 0;
    trace::NodeId id;
    llvm::SmallVector<std::pair<const KnownNode *, std::uint32_t>, 4> operands;
    std::unique_ptr<trace::Node> unread; ///< What it was when it was identified, before any read.
  };

  KnownNode &known(const llvm::SDNode *node);
  void forget(const llvm::SDNode *node);
  void read(KnownNode &entry, trace::DagDelta &delta);
  trace::DagValue describe(const SDDbgValue &value);
  void readValues(trace::DagDelta &delta);
  std::optional<trace::DagDelta> finish(trace::DagDelta delta);

  trace::BlockId opens_;
  std::vector<trace::InstructionId> visited_;
  FunctionTables &tables_;
  Slots &slots_;
  std::deque<KnownNode> all_;
  std::size_t written_ = 0; ///< Of `all_`.
  llvm::DenseMap<const llvm::SDNode *, KnownNode *> byAddress_;
  std::vector<const llvm::SDNode *> touched_;
  std::vector<trace::NodeId> erased_;
  std::vector<trace::DagValue> values_;
  trace::NodeId root_;
};

} // namespace cglens::record
