// What the target says of a DAG's nodes, asked before LLVM builds its units.
//
// With the DAG, this is all that building units depends on. None of it is read from LLVM's units.
#pragma once

#include "engine/trace/selection/dag.h"

namespace cglens::trace {

struct NodeAnswers {
  enum Flag : std::uint16_t {
    Tied = 1, ///< One of its operands is tied to a result.
    ImplicitDefs = 2,
    Commutable = 4,
    VirtualCopy = 8, ///< It copies to a virtual register.
    CostlyCopy = 16, ///< It copies to a physical register that is dear or impossible to copy.
    Call = 32,
    OpensCall = 64,
    ClosesCall = 128,
    MayLoad = 256
  };
  NodeId node;
  std::uint32_t defs = 0; ///< Of its instruction: later results are implicit.
  std::uint16_t flags = 0;
  std::vector<PhysicalRegister> clobbers; ///< The physical registers that it names as written.
  PhysicalRegister reg;                   ///< The physical register that it copies to or from.
  std::optional<std::uint32_t> latency;
  /// For each operand, the cycles from its definition; -1 where the target does not say.
  std::vector<std::int32_t> operandLatencies;
  std::optional<std::uint32_t> mask; ///< Indexes the function's masks.
  CGLENS_FIELDS(NodeAnswers, node, defs, flags, clobbers, reg, latency, operandLatencies, mask);

  bool is(Flag flag) const { return (flags & flag) != 0; }
};

/// A load that has the same base as another.
struct LoadAnswers {
  struct Near {
    NodeId load;
    std::uint32_t most = 0; ///< It may join while fewer loads than this have.
    CGLENS_FIELDS(Near, load, most);
  };
  NodeId node;
  std::uint32_t base = 0; ///< The same number for loads from one base.
  std::int64_t offset = 0;
  std::vector<Near> near; ///< The loads that may join a cluster that this one leads.
  CGLENS_FIELDS(LoadAnswers, node, base, offset, near);
};

/// The uses of a node that such loads are chained to, in the order of LLVM's list.
struct UseList {
  NodeId node;
  std::vector<NodeResult> uses; ///< Each is a user, and the result that it uses.
  CGLENS_FIELDS(UseList, node, uses);
};

struct TargetAnswers {
  enum class Timing : std::uint8_t {
    Forced, ///< The scheduler asks for no latencies.
    Default,
    Itinerary,
    Last = Itinerary
  };
  std::vector<NodeAnswers> nodes; ///< In the order of LLVM's list, less those with nothing to say.
  Timing timing = Timing::Forced;
  bool hasSuccessors = false; ///< Of the block.
  std::vector<LoadAnswers> loads;
  std::vector<UseList> chains;
  CGLENS_FIELDS(TargetAnswers, nodes, timing, hasSuccessors, loads, chains);
};

} // namespace cglens::trace
