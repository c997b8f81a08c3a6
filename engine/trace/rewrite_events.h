// The steps that edit blocks and edges, and the rewrites that group them.
#pragma once

#include "engine/trace/code.h"

#include <string_view>

namespace cglens::trace::event {

struct CodeEdit {
  static constexpr std::string_view Kind = "code.edit";
  CGLENS_FIELDS(CodeEdit);
};

struct BlockCreate {
  static constexpr std::string_view Kind = "block.create";
  BlockId block;
  CGLENS_FIELDS(BlockCreate, block);
};

/// One end of `from` moved into `to`, a new block that was empty.
struct BlockSplit {
  static constexpr std::string_view Kind = "block.split";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(BlockSplit, from, to);
};

/// `from` was emptied into `to`.
struct BlockMerge {
  static constexpr std::string_view Kind = "block.merge";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(BlockMerge, from, to);
};

/// The instructions of `from` were copied into `to`.
struct BlockDuplicate {
  static constexpr std::string_view Kind = "block.duplicate";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(BlockDuplicate, from, to);
};

struct BlockMove {
  static constexpr std::string_view Kind = "block.move";
  CGLENS_FIELDS(BlockMove);
};

struct BlockErase {
  static constexpr std::string_view Kind = "block.erase";
  BlockId block;
  CGLENS_FIELDS(BlockErase, block);
};

struct EdgeAdd {
  static constexpr std::string_view Kind = "edge.add";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(EdgeAdd, from, to);
};

struct EdgeRemove {
  static constexpr std::string_view Kind = "edge.remove";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(EdgeRemove, from, to);
};

/// The edge that led from `from` to `former` now leads to `to`.
struct EdgeRedirect {
  static constexpr std::string_view Kind = "edge.redirect";
  BlockId from;
  BlockId to;
  BlockId former;
  CGLENS_FIELDS(EdgeRedirect, from, to, former);
};

struct EdgeTransfer {
  static constexpr std::string_view Kind = "edge.transfer";
  BlockId from;
  BlockId to;
  std::vector<BlockId> successors;
  CGLENS_FIELDS(EdgeTransfer, from, to, successors);
};

/// Only the branches at the ends of blocks changed.
struct TerminatorUpdate {
  static constexpr std::string_view Kind = "update.terminator";
  CGLENS_FIELDS(TerminatorUpdate);
};

struct PhiUpdate {
  static constexpr std::string_view Kind = "update.phi";
  CGLENS_FIELDS(PhiUpdate);
};

struct LiveInUpdate {
  static constexpr std::string_view Kind = "update.live-ins";
  CGLENS_FIELDS(LiveInUpdate);
};

struct ProbabilityUpdate {
  static constexpr std::string_view Kind = "update.probability";
  CGLENS_FIELDS(ProbabilityUpdate);
};

/// LiveVariables::addNewBlock has marked these virtual registers as live through the block.
struct LivenessUpdate {
  static constexpr std::string_view Kind = "update.liveness";
  BlockId block;
  std::vector<std::uint32_t> registers;
  CGLENS_FIELDS(LivenessUpdate, block, registers);
};

/// The dominator tree is told that `between` now lies on the edge.
struct DominatorUpdate {
  static constexpr std::string_view Kind = "update.dominators";
  BlockId from;
  BlockId to;
  BlockId between;
  CGLENS_FIELDS(DominatorUpdate, from, to, between);
};

/// The uses of an IR instruction go to another value.
struct ValueReplace {
  static constexpr std::string_view Kind = "value.replace";
  InstructionId instruction;
  std::string replacement; ///< As LLVM prints an operand.
  InstructionId unnamed;   ///< In place of that, for an instruction that has only a number.
  CGLENS_FIELDS(ValueReplace, instruction, replacement, unnamed);
};

/// The same, for a PHI with one input.
struct PhiFold {
  static constexpr std::string_view Kind = "value.fold-phi";
  InstructionId instruction;
  std::string replacement;
  InstructionId unnamed;
  CGLENS_FIELDS(PhiFold, instruction, replacement, unnamed);
};

/// Closes the edits of one rewrite.
struct Rewrite {
  static constexpr std::string_view Kind = "rewrite";
  std::string call; ///< The function of LLVM that made them. Empty if no probe saw one.
  CGLENS_FIELDS(Rewrite, call);
};

/// Closes the edits that put a new block on an edge.
struct EdgeSplit {
  static constexpr std::string_view Kind = "edge.split";
  BlockId from;
  BlockId to;
  BlockId between;
  std::string call;
  CGLENS_FIELDS(EdgeSplit, from, to, between, call);
};

enum class Refusal : std::uint8_t {
  Unknown,
  LandingPad,
  AsmGotoTarget,
  StructuredCfg,
  UnanalysableBranch,
  SharedJumpTable,
  SameTargets,
  Last = SameTargets
};

/// SplitCriticalEdge left the edge as it was.
struct EdgeRefusal {
  static constexpr std::string_view Kind = "edge.refuse";
  BlockId from;
  BlockId to;
  Refusal cause = Refusal::Unknown;
  CGLENS_FIELDS(EdgeRefusal, from, to, cause);
};

struct BlockExtent {
  BlockId block;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  CGLENS_FIELDS(BlockExtent, block, offset, size);
};

/// The target says that a branch of this kind cannot span `distance` bytes.
struct BranchTooFar {
  static constexpr std::string_view Kind = "branch.too-far";
  InstructionId instruction;
  BlockId from;
  BlockId to;
  std::int64_t distance = 0;
  std::int64_t reach = 0; ///< The longest that it can span in that direction.
  std::uint64_t offset = 0;
  std::vector<BlockExtent> extents; ///< From the one end to the other, in their order.
  CGLENS_FIELDS(BranchTooFar, instruction, from, to, distance, reach, offset, extents);
};

struct WaitCount {
  std::string counter;
  std::uint32_t count = 0; ///< How many operations may still be in flight.
  CGLENS_FIELDS(WaitCount, counter, count);
};

struct WaitInsert {
  static constexpr std::string_view Kind = "wait.insert";
  InstructionId instruction;
  std::vector<WaitCount> counts;
  CGLENS_FIELDS(WaitInsert, instruction, counts);
};

} // namespace cglens::trace::event
