// When each instruction and node of a function came, changed and went.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::replay {

class Ledger {
public:
  struct Version {
    StepIndex step = 0;
    const trace::Instruction *instruction = nullptr;
  };
  struct InstructionLife {
    std::vector<Version> versions; ///< Never empty.
    std::optional<StepIndex> erased;
    BlockId firstBlock;
    BlockId lastBlock;

    StepIndex created() const { return versions.front().step; }
    const trace::Instruction &last() const { return *versions.back().instruction; }
  };
  struct NodeLife {
    const trace::Node *first = nullptr;
    const trace::Node *last = nullptr;
    StepIndex created = 0;
    std::optional<StepIndex> erased;
  };

  explicit Ledger(const Timeline &timeline);

  const InstructionLife &operator[](InstructionId id) const { return instructions_[id.index()]; }
  const std::vector<InstructionLife> &instructions() const { return instructions_; }
  /// Null for a node that the trace ends before.
  const NodeLife *find(NodeId id) const {
    return id.index() < nodes_.size() ? &nodes_[id.index()] : nullptr;
  }
  /// The IR that selection made the instruction from, if it is known.
  InstructionId irOrigin(const trace::Instruction &instruction) const;
  /// What the pass that holds `step` erased for good.
  std::vector<InstructionId> erasedByPassOf(StepIndex step) const;

private:
  const Timeline &timeline_;
  std::vector<InstructionLife> instructions_;
  std::vector<NodeLife> nodes_;
  std::vector<std::pair<StepIndex, InstructionId>> erasures_; ///< In order.
};

} // namespace cglens::replay
