// The SelectionDAG of one block, and the edits that change it.
#pragma once

#include "engine/trace/code.h"

namespace cglens::trace {

struct NodeResult {
  NodeId node;
  std::uint32_t result = 0;
  CGLENS_FIELDS(NodeResult, node, result);
};

/// One version of a node.
struct Node {
  NodeId id;
  Name opcode;
  std::vector<Name> types; ///< One for each result: "i32", "ch", "glue".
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

/// One version of a debug value of the DAG.
struct DagValue {
  enum class Standing : std::uint8_t {
    Attached,
    Transferred, ///< Another, on the node that replaced its own, has taken over.
    Orphaned,    ///< Its node was deleted, so it will be emitted as undefined.
    Last = Orphaned
  };

  std::uint32_t number = 0; ///< Within its DAG.
  DebugValue value;
  std::vector<NodeId> nodes;
  std::vector<Operand> others; ///< Its constants, stack slots and virtual registers.
  Location location;
  Standing standing = Standing::Attached;
  CGLENS_FIELDS(DagValue, number, value, nodes, others, location, standing);
};

struct DagDelta {
  BlockId opens; ///< If set, the DAG so far is dropped and an empty one for this block begins.
  std::vector<Node> nodes;
  std::vector<NodeId> erased;
  NodeId root;                  ///< Set when the root changes.
  std::vector<DagValue> values; ///< Read as each phase ends.
  CGLENS_FIELDS(DagDelta, opens, nodes, erased, root, values);

  bool empty() const { return *this == DagDelta{}; }
};

} // namespace cglens::trace
