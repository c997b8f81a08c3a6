// The SelectionDAG of one block, and the edits that change it.
#pragma once

#include "engine/trace/debug_info.h"

namespace cglens::trace {

struct NodeResult {
  NodeId node;
  std::uint32_t result = 0;
  CGLENS_FIELDS(NodeResult, node, result);
};

/// One version of a node.
struct Node {
  NodeId id;
  std::string opcode;
  std::vector<std::string> types; ///< One for each result: "i32", "ch", "glue".
  std::vector<NodeResult> operands;
  std::string detail;   ///< What LLVM prints after the opcode: a constant, register or address.
  bool passive = false; ///< A constant, register or address, which is never scheduled.
  bool selected = false;
  InstructionId irInstruction;
  Location location;
  CGLENS_FIELDS(Node, id, opcode, types, operands, detail, passive, selected, irInstruction,
                location);

  /// Shown within its users, not as a box that they all point at. An undefined value is, too.
  bool isInline() const { return passive || (operands.empty() && !selected); }
};

struct DagDelta {
  BlockId opens; ///< If set, the DAG so far is dropped and an empty one for this block begins.
  std::vector<Node> nodes;
  std::vector<NodeId> erased;
  NodeId root; ///< Set when the root changes.
  CGLENS_FIELDS(DagDelta, opens, nodes, erased, root);

  bool empty() const { return *this == DagDelta{}; }
};

} // namespace cglens::trace
