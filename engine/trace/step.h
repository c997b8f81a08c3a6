// A step: something that happened to a function, and the edits that it made.
//
// Steps nest by `depth`, and a group closes after its members: a pass is the step at depth 0 that
// follows the steps inside it, and holds whatever edits they left over.
#pragma once

#include "engine/trace/code.h"
#include "engine/trace/dag.h"
#include "engine/trace/experiment.h"
#include "engine/trace/liveness.h"
#include "engine/trace/pick.h"
#include "engine/trace/register_events.h"
#include "engine/trace/rewrite_events.h"
#include "engine/trace/schedule.h"

#include <string_view>

namespace cglens::trace {
namespace event {

struct Input {
  static constexpr std::string_view Kind = "input";
  CGLENS_FIELDS(Input);
};

struct Pass {
  static constexpr std::string_view Kind = "pass";
  BlockId loop; ///< For a pass that runs on one loop or region at a time, the head of this one.
  CGLENS_FIELDS(Pass, loop);
};

struct Crash {
  static constexpr std::string_view Kind = "crash";
  std::string message;
  std::vector<std::string> stack; ///< Innermost first.
  std::vector<BlockId> blocks;    ///< Those that LLVM's verifier rejects.
  std::string report;             ///< What the verifier says of them.
  CGLENS_FIELDS(Crash, message, stack, blocks, report);
};

struct SchedBuild {
  static constexpr std::string_view Kind = "sched.build";
  CGLENS_FIELDS(SchedBuild);
};

struct SchedPick {
  static constexpr std::string_view Kind = "sched.pick";
  UnitNumber unit = 0;
  std::uint32_t cycle = 0;
  std::vector<UnitNumber> ready;
  bool topDown = false;
  Reason reason = Reason::Unknown;
  std::vector<Comparison> comparisons; ///< In the order in which they were made.
  std::vector<Waiting> pending;
  std::optional<Stall> stall; ///< Just before this pick.
  std::optional<Pressure> pressure;
  CGLENS_FIELDS(SchedPick, unit, cycle, ready, topDown, reason, comparisons, pending, stall,
                pressure);
};

struct SchedBacktrack {
  static constexpr std::string_view Kind = "sched.backtrack";
  std::vector<UnitNumber> units; ///< The latest picks, taken back.
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedBacktrack, units, pending);
};

struct SchedClone {
  static constexpr std::string_view Kind = "sched.clone";
  UnitNumber original = 0;
  UnitNumber clone = 0;
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedClone, original, clone, pending);
};

struct SchedUnfold {
  static constexpr std::string_view Kind = "sched.unfold";
  std::vector<UnitNumber> units;
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedUnfold, units, pending);
};

struct SchedCopy {
  static constexpr std::string_view Kind = "sched.copy";
  std::vector<UnitNumber> units;
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedCopy, units, pending);
};

/// Closes the steps of one region.
struct SchedRegion {
  static constexpr std::string_view Kind = "sched.region";
  std::vector<UnitNumber> order; ///< LLVM's final sequence, top first.
  std::uint32_t noOps = 0;
  CGLENS_FIELDS(SchedRegion, order, noOps);
};

struct DebugHistory {
  static constexpr std::string_view Kind = "debug.history";
  std::vector<VariableHistory> variables;
  std::vector<FrameVariable> frameVariables;
  CGLENS_FIELDS(DebugHistory, variables, frameVariables);
};

enum class Phase : std::uint8_t {
  Build,
  Combine,
  LegalizeTypes,
  LegalizeVectors,
  Legalize,
  Select,
  Last = Select
};

/// Closes the rewrites of one phase.
struct DagPhase {
  static constexpr std::string_view Kind = "dag.phase";
  Phase phase = Phase::Build;
  CGLENS_FIELDS(DagPhase, phase);
};

/// The uses of one node go to another, or the node is turned into another in place.
struct DagRewrite {
  static constexpr std::string_view Kind = "dag.rewrite";
  NodeId replaced;
  NodeId replacement; ///< None if no node takes its place.
  CGLENS_FIELDS(DagRewrite, replaced, replacement);
};

/// Loads near one another are glued together.
struct SchedCluster {
  static constexpr std::string_view Kind = "sched.cluster";
  std::vector<NodeId> nodes;
  std::vector<std::int64_t> offsets; ///< One for each node.
  NodeResult base;
  CGLENS_FIELDS(SchedCluster, nodes, offsets, base);
};

/// Constants, registers and addresses get no unit.
struct SchedPassive {
  static constexpr std::string_view Kind = "sched.passive";
  CGLENS_FIELDS(SchedPassive);
};

/// A glue chain becomes one unit.
struct SchedGlue {
  static constexpr std::string_view Kind = "sched.glue";
  std::vector<NodeId> nodes;
  UnitNumber unit = 0;
  CGLENS_FIELDS(SchedGlue, nodes, unit);
};

struct SchedEmit {
  static constexpr std::string_view Kind = "sched.emit";
  std::optional<UnitNumber> unit; ///< Absent if the scheduler makes no units.
  NodeId node;                    ///< None for a unit that copies a register.
  CGLENS_FIELDS(SchedEmit, unit, node);
};

enum class Placement : std::uint8_t {
  ByvalParameter,
  AfterNode,
  SourceOrder,
  BeforeTerminator,
  Last = BeforeTerminator
};

/// The debug values that the step adds were placed for this reason.
struct SchedDebugValue {
  static constexpr std::string_view Kind = "sched.dbg-value";
  Placement placement = Placement::AfterNode;
  CGLENS_FIELDS(SchedDebugValue, placement);
};

/// Copies of physical registers that were picked earlier are pulled up against the latest pick.
struct SchedMove {
  static constexpr std::string_view Kind = "sched.move";
  std::vector<UnitNumber> units; ///< They now count as picked just before it, in this order.
  CGLENS_FIELDS(SchedMove, units);
};

} // namespace event

/// Stored by position: a new kind goes at the end.
using Event = std::variant<
    event::Input, event::Pass, event::Crash, event::CodeEdit, event::BlockCreate, event::BlockSplit,
    event::BlockMerge, event::BlockMove, event::BlockErase, event::EdgeAdd, event::EdgeRemove,
    event::EdgeTransfer, event::SchedBuild, event::SchedPick, event::SchedBacktrack,
    event::SchedClone, event::SchedUnfold, event::SchedCopy, event::SchedRegion,
    event::DebugHistory, event::DagPhase, event::DagRewrite, event::SchedCluster,
    event::SchedPassive, event::SchedGlue, event::SchedEmit, event::SchedDebugValue,
    event::SchedMove, event::BlockDuplicate, event::EdgeRedirect, event::TerminatorUpdate,
    event::PhiUpdate, event::LiveInUpdate, event::ProbabilityUpdate, event::LivenessUpdate,
    event::DominatorUpdate, event::ValueReplace, event::PhiFold, event::Rewrite, event::EdgeSplit,
    event::EdgeRefusal, event::BranchTooFar, event::WaitInsert, event::RegCoalesce,
    event::RegAssign, event::RegEvict, event::RegUnassign, event::RegSplit, event::RegSpill,
    event::RegSpillAvoided, event::RegRemat, event::RegFold, event::RegDeadDef, event::RegShrink,
    event::RegSeparate, event::BenchEdit, event::LoadScan>;

inline constexpr std::uint8_t MaxDepth = 7;

/// How the recorder came to know of a step.
enum class Sighting : std::uint8_t {
  Seen,
  /// Read together with its neighbours: the result is LLVM's, but their order is derived.
  Together,
  /// Read only when the pass ended, so when it happened within the pass is not known.
  AtPassEnd,
  /// What happened is LLVM's, but the account of how or why is worked out from it.
  Derived,
  /// Not LLVM's at all: the lab made it. No trace holds such a step.
  Lab,
  Last = Lab
};

struct Step {
  Event event;
  PassId pass; ///< None for the input.
  std::uint8_t depth = 0;
  Sighting sighting = Sighting::Seen;
  std::optional<CodeDelta> code;
  std::optional<DagDelta> dag;
  std::optional<ScheduleDelta> schedule;
  /// Present if LLVM's liveness was read after the step, even if it had not changed.
  std::optional<LivenessDelta> liveness;
  std::optional<std::uint32_t> callers; ///< Indexes the run's call stacks, once it has them.
  CGLENS_FIELDS(Step, event, pass, depth, sighting, code, dag, schedule, liveness, callers);

  bool inferred() const { return sighting != Sighting::Seen && sighting != Sighting::Lab; }
  template <class E> const E *as() const { return std::get_if<E>(&event); }
  /// It adds or removes a block or an edge, or moves a block or its code.
  bool editsCfg() const {
    return code && (kind().starts_with("block.") || kind().starts_with("edge."));
  }
  std::string_view kind() const {
    return std::visit([](const auto &held) { return held.Kind; }, event);
  }
};

/// Every value of `Step::kind`.
inline std::vector<std::string> stepKinds() {
  return []<class... E>(const std::variant<E...> *) {
    return std::vector<std::string>{std::string(E::Kind)...};
  }(static_cast<const Event *>(nullptr));
}

} // namespace cglens::trace
