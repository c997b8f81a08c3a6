// A function as it stands after some step. It points into the trace, which must outlive it.
#pragma once

#include "engine/trace/step.h"

#include <array>
#include <map>

namespace cglens::replay {

using trace::BlockId;
using trace::InstructionId;
using trace::NodeId;

struct BlockState {
  const trace::Block *header = nullptr;
  std::int32_t number = -1;
  std::vector<InstructionId> code;
  bool erased = false;
  std::optional<float> frequency; ///< LLVM's latest estimate of its runs in one call.
  bool operator==(const BlockState &) const = default;
};

struct InstructionState {
  const trace::Instruction *version = nullptr;
  BlockId block;           ///< None once it is erased.
  std::uint16_t flags = 0; ///< Those of the version, which a walk over all the code need not fetch.
  bool operator==(const InstructionState &) const = default;
};

struct NodeState {
  const trace::Node *version = nullptr;
  bool erased = false;
  bool operator==(const NodeState &) const = default;
};

/// The latest SelectionDAG.
struct DagState {
  BlockId block;
  std::uint32_t firstNode = 0;
  std::vector<NodeState> nodes;
  NodeId root;
  std::size_t lastStep = 0; ///< The latest step that was about it.
  std::vector<const trace::DagValue *> values;
  bool operator==(const DagState &) const = default;

  /// The last version, even of an erased node. Null for a node of another DAG.
  const trace::Node *find(NodeId id) const {
    const std::uint32_t index = id.index() - firstNode;
    return index < nodes.size() ? nodes[index].version : nullptr;
  }
};

/// The latest scheduling region.
struct ScheduleState {
  const trace::Region *region = nullptr;
  std::vector<const trace::Unit *> units;
  std::vector<const trace::event::SchedPick *>
      picks; ///< Less those taken back; a moved one in its new place.
  const trace::event::SchedRegion *result = nullptr; ///< Null until the region closes.
  std::size_t lastStep = 0;
  bool operator==(const ScheduleState &) const = default;
};

/// LLVM's own liveness, as it was last read.
struct LivenessState {
  trace::LivenessSource source = trace::LivenessSource::None;
  bool current = false; ///< No code has changed since.
  std::map<std::uint32_t, const trace::RegisterLife *> lives;
  std::map<std::uint32_t, const trace::RegisterHome *> homes;
  /// By id, where one has been given: the gap before an instruction, and before a block's end.
  std::vector<std::optional<std::int32_t>> gaps;
  std::vector<std::optional<std::int32_t>> endGaps;
  bool operator==(const LivenessState &) const = default;
};

struct State {
  std::size_t applied = 0; ///< How many steps led here.
  trace::Level level = trace::Level::Ir;
  std::vector<BlockState> blocks; ///< By id, of both levels.
  std::vector<InstructionState> instructions;
  std::array<std::vector<BlockId>, 2> layouts;
  trace::FunctionFacts facts;
  std::uint32_t unnamedArguments = 0;
  DagState dag;
  ScheduleState schedule;
  LivenessState liveness;
  const trace::event::DebugHistory *history = nullptr;
  bool operator==(const State &) const = default;

  void apply(const trace::Step &step);
  /// Brings only the code up to date, and counts no step.
  void apply(const trace::CodeDelta &delta);

  const std::vector<BlockId> &layout(trace::Level of) const {
    return layouts[static_cast<std::size_t>(of)];
  }
  /// The blocks of the current level: those laid out, then those not yet in the function.
  std::vector<BlockId> presentBlocks() const;

  bool has(BlockId id) const { return id.index() < blocks.size() && !blocks[id.index()].erased; }
  bool has(InstructionId id) const {
    return id.index() < instructions.size() && instructions[id.index()].block;
  }
  const BlockState &operator[](BlockId id) const { return blocks[id.index()]; }
  const trace::Instruction &operator[](InstructionId id) const {
    return *instructions[id.index()].version;
  }
  /// Quicker than asking its version, in a walk over all the code.
  bool is(InstructionId id, trace::Instruction::Flag flag) const {
    return (instructions[id.index()].flags & flag) != 0;
  }
  BlockId blockOf(InstructionId id) const {
    return id.index() < instructions.size() ? instructions[id.index()].block : BlockId();
  }
};

} // namespace cglens::replay
