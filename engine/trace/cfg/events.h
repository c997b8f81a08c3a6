// The steps that edit blocks and edges, and the rewrites that group them.
#pragma once

#include "engine/trace/code.h"
#include "engine/trace/kind.h"

#include <string_view>

namespace cglens::trace::event {

struct BlockCreate {
  CGLENS_KIND(Block, "block.create");
  BlockId block;
  CGLENS_FIELDS(BlockCreate, block);
};

/// One end of `from` moved into `to`, a new block that was empty.
struct BlockSplit {
  CGLENS_KIND(Block, "block.split");
  BlockId from;
  BlockId to;
  CGLENS_DESCRIBED(BlockSplit, field("from", from, role::Subject | role::Site),
                   field("to", to, role::Site));
};

/// `from` was emptied into `to`.
struct BlockMerge {
  CGLENS_KIND(Block, "block.merge");
  BlockId from;
  BlockId to;
  CGLENS_DESCRIBED(BlockMerge, field("from", from, role::Subject | role::Site),
                   field("to", to, role::Site));
};

/// The instructions of `from` were copied into `to`.
struct BlockDuplicate {
  CGLENS_KIND(Block, "block.duplicate");
  BlockId from;
  BlockId to;
  CGLENS_DESCRIBED(BlockDuplicate, field("from", from, role::Subject | role::Site),
                   field("to", to, role::Site));
};

struct BlockMove {
  CGLENS_KIND(Block, "block.move");
  CGLENS_FIELDS(BlockMove);
};

struct BlockErase {
  CGLENS_KIND(Block, "block.erase");
  BlockId block;
  CGLENS_DESCRIBED(BlockErase, field("block", block, role::Subject));
};

struct EdgeAdd {
  CGLENS_KIND(Edge, "edge.add");
  BlockId from;
  BlockId to;
  CGLENS_DESCRIBED(EdgeAdd, field("from", from, role::Subject | role::Site),
                   field("to", to, role::Site));
};

struct EdgeRemove {
  CGLENS_KIND(Edge, "edge.remove");
  BlockId from;
  BlockId to;
  CGLENS_DESCRIBED(EdgeRemove, field("from", from, role::EdgeStart | role::Site),
                   field("to", to, role::EdgeEnd | role::Site));
};

/// The edge that led from `from` to `former` now leads to `to`.
struct EdgeRedirect {
  CGLENS_KIND(Edge, "edge.redirect");
  BlockId from;
  BlockId to;
  BlockId former;
  CGLENS_DESCRIBED(EdgeRedirect, field("from", from, role::EdgeStart | role::Site),
                   field("to", to, role::Site), field("former", former, role::EdgeEnd));
};

struct EdgeTransfer {
  CGLENS_KIND(Edge, "edge.transfer");
  BlockId from;
  BlockId to;
  std::vector<BlockId> successors;
  CGLENS_DESCRIBED(EdgeTransfer, field("from", from, role::Subject | role::Site),
                   field("to", to, role::Site), field("successors", successors));
};

/// Only the branches at the ends of blocks changed.
struct TerminatorUpdate {
  CGLENS_KIND(Update, "update.terminator");
  CGLENS_FIELDS(TerminatorUpdate);
};

struct PhiUpdate {
  CGLENS_KIND(Update, "update.phi");
  CGLENS_FIELDS(PhiUpdate);
};

struct LiveInUpdate {
  CGLENS_KIND(Update, "update.live-ins");
  CGLENS_FIELDS(LiveInUpdate);
};

struct ProbabilityUpdate {
  CGLENS_KIND(Update, "update.probability");
  CGLENS_FIELDS(ProbabilityUpdate);
};

/// LiveVariables::addNewBlock has marked these virtual registers as live through the block.
struct LivenessUpdate {
  CGLENS_KIND(Update, "update.liveness");
  BlockId block;
  std::vector<VirtualRegister> registers;
  CGLENS_FIELDS(LivenessUpdate, block, registers);
};

/// The dominator tree is told that `between` now lies on the edge.
struct DominatorUpdate {
  CGLENS_KIND(Update, "update.dominators");
  BlockId from;
  BlockId to;
  BlockId between;
  CGLENS_DESCRIBED(DominatorUpdate, field("from", from, role::EdgeStart | role::Site),
                   field("to", to, role::EdgeEnd | role::Site), field("between", between));
};

/// The uses of an IR instruction go to another value.
struct ValueReplace {
  CGLENS_KIND(Value, "value.replace");
  InstructionId instruction;
  std::string replacement; ///< As LLVM prints an operand.
  InstructionId unnamed;   ///< In place of that, for an instruction that has only a number.
  CGLENS_DESCRIBED(ValueReplace, field("instruction", instruction, role::Subject),
                   field("replacement", replacement, role::NotInJson),
                   field("unnamed", unnamed, role::MayBeNone | role::NotInJson));
};

/// The same, for a PHI with one input.
struct PhiFold {
  CGLENS_KIND(Value, "value.fold-phi");
  InstructionId instruction;
  std::string replacement;
  InstructionId unnamed;
  CGLENS_DESCRIBED(PhiFold, field("instruction", instruction, role::Subject),
                   field("replacement", replacement, role::NotInJson),
                   field("unnamed", unnamed, role::MayBeNone | role::NotInJson));
};

/// Closes the edits of one rewrite.
struct Rewrite {
  CGLENS_KIND(Rewrite, "rewrite");
  std::string call; ///< The function of LLVM that made them. Empty if no probe saw one.
  CGLENS_DESCRIBED(Rewrite, field("call", call, role::MayBeNone));
};

/// Closes the edits that put a new block on an edge.
struct EdgeSplit {
  CGLENS_KIND(Edge, "edge.split");
  BlockId from;
  BlockId to;
  BlockId between;
  std::string call;
  CGLENS_DESCRIBED(EdgeSplit, field("from", from, role::EdgeStart | role::Site),
                   field("to", to, role::EdgeEnd | role::Site), field("between", between),
                   field("call", call, role::MayBeNone));
};

enum class Refusal : std::uint8_t {
  Unknown,
  LandingPad,
  AsmGotoTarget,
  StructuredCfg,
  UnanalysableBranch,
  SharedJumpTable,
  SameTargets,
  Last = SameTargets,
  Fallback = Unknown
};

/// SplitCriticalEdge left the edge as it was.
struct EdgeRefusal {
  CGLENS_KIND(Edge, "edge.refuse");
  BlockId from;
  BlockId to;
  Refusal cause = Refusal::Unknown;
  CGLENS_DESCRIBED(EdgeRefusal, field("from", from, role::EdgeStart | role::Site),
                   field("to", to, role::EdgeEnd | role::Site), field("cause", cause));
};

struct BlockExtent {
  BlockId block;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  CGLENS_FIELDS(BlockExtent, block, offset, size);
};

/// The target says that a branch of this kind cannot span `distance` bytes.
struct BranchTooFar {
  CGLENS_KIND(Branch, "branch.too-far");
  InstructionId instruction;
  BlockId from;
  BlockId to;
  std::int64_t distance = 0;
  std::int64_t reach = 0; ///< The longest that it can span in that direction.
  std::uint64_t offset = 0;
  std::vector<BlockExtent> extents; ///< From the one end to the other, in their order.
  CGLENS_DESCRIBED(BranchTooFar, field("instruction", instruction),
                   field("from", from, role::Subject | role::Site), field("to", to, role::Site),
                   field("distance", distance), field("reach", reach), field("offset", offset),
                   field("extents", extents));
};

using OfCfg =
    std::variant<BlockCreate, BlockSplit, BlockMerge, BlockDuplicate, BlockMove, BlockErase,
                 EdgeAdd, EdgeRemove, EdgeRedirect, EdgeTransfer, TerminatorUpdate, PhiUpdate,
                 LiveInUpdate, ProbabilityUpdate, LivenessUpdate, DominatorUpdate, ValueReplace,
                 PhiFold, Rewrite, EdgeSplit, EdgeRefusal, BranchTooFar>;

} // namespace cglens::trace::event
