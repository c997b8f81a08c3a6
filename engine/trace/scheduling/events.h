// The steps of a scheduler: making its units, picking them, and emitting them.
#pragma once

#include "engine/trace/kind.h"
#include "engine/trace/scheduling/occupancy.h"
#include "engine/trace/scheduling/pick.h"
#include "engine/trace/selection/dag.h"

namespace cglens::trace::event {

/// Loads near one another are glued together.
struct SchedCluster {
  CGLENS_KIND(Sched, "sched.cluster");
  std::vector<NodeId> nodes;
  std::vector<std::int64_t> offsets; ///< One for each node.
  NodeResult base;
  CGLENS_DESCRIBED(SchedCluster, field("nodes", nodes, role::Subject), field("offsets", offsets),
                   field("base", base, role::MayBeNone));
};

/// Constants, registers and addresses get no unit.
struct SchedPassive {
  CGLENS_KIND(Sched, "sched.passive");
  CGLENS_FIELDS(SchedPassive);
};

/// A glue chain becomes one unit.
struct SchedGlue {
  CGLENS_KIND(Sched, "sched.glue");
  std::vector<NodeId> nodes;
  UnitNumber unit;
  CGLENS_DESCRIBED(SchedGlue, field("nodes", nodes, role::Subject),
                   field("unit", unit, role::Ahead));
};

struct SchedBuild {
  CGLENS_KIND(Sched, "sched.build");
  CGLENS_FIELDS(SchedBuild);
};

struct SchedPick {
  CGLENS_KIND(Sched, "sched.pick");
  UnitNumber unit;
  std::uint32_t cycle = 0;
  std::vector<UnitNumber> ready;
  bool topDown = false;
  Reason reason = Reason::Unknown;
  std::vector<Comparison> comparisons; ///< In the order in which they were made.
  std::vector<Waiting> pending;
  std::optional<Stall> stall; ///< Just before this pick.
  std::optional<Pressure> pressure;
  CGLENS_DESCRIBED(SchedPick, field("unit", unit, role::Subject), field("cycle", cycle),
                   field("ready", ready), field("topDown", topDown, role::NotInJson),
                   field("reason", reason), field("comparisons", comparisons),
                   field("pending", pending), field("stall", stall), field("pressure", pressure));
};

struct SchedBacktrack {
  CGLENS_KIND(Sched, "sched.backtrack");
  std::vector<UnitNumber> units; ///< The latest picks, taken back.
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedBacktrack, units, pending);
};

struct SchedClone {
  CGLENS_KIND(Sched, "sched.clone");
  UnitNumber original;
  UnitNumber clone;
  std::vector<Waiting> pending;
  CGLENS_DESCRIBED(SchedClone, field("original", original, role::Subject), field("unit", clone),
                   field("pending", pending));
};

struct SchedUnfold {
  CGLENS_KIND(Sched, "sched.unfold");
  std::vector<UnitNumber> units;
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedUnfold, units, pending);
};

struct SchedCopy {
  CGLENS_KIND(Sched, "sched.copy");
  std::vector<UnitNumber> units;
  std::vector<Waiting> pending;
  CGLENS_FIELDS(SchedCopy, units, pending);
};

/// Closes the steps of one region.
struct SchedRegion {
  CGLENS_KIND(Sched, "sched.region");
  std::vector<UnitNumber> order; ///< LLVM's final sequence, top first.
  std::uint32_t noOps = 0;
  CGLENS_FIELDS(SchedRegion, order, noOps);
};

struct SchedEmit {
  CGLENS_KIND(Sched, "sched.emit");
  std::optional<UnitNumber> unit; ///< Absent if the scheduler makes no units.
  NodeId node;                    ///< None for a unit that copies a register.
  /// What LLVM's model of the CPU gives the node's instruction, whether or not the DAG's scheduler
  /// asked. 0 if the node became none. Absent in an older trace.
  std::optional<std::uint32_t> latency;
  CGLENS_DESCRIBED(SchedEmit, field("unit", unit), field("node", node, role::MayBeNone),
                   field("latency", latency, role::NotInJson));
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
  CGLENS_KIND(Sched, "sched.dbg-value");
  Placement placement = Placement::AfterNode;
  CGLENS_FIELDS(SchedDebugValue, placement);
};

/// Copies of physical registers that were picked earlier are pulled up against the latest pick.
struct SchedMove {
  CGLENS_KIND(Sched, "sched.move");
  std::vector<UnitNumber> units; ///< They now count as picked just before it, in this order.
  CGLENS_FIELDS(SchedMove, units);
};

struct WaitCount {
  std::string counter;
  std::uint32_t count = 0; ///< How many operations may still be in flight.
  CGLENS_FIELDS(WaitCount, counter, count);
};

struct WaitInsert {
  CGLENS_KIND(Wait, "wait.insert");
  InstructionId instruction;
  std::vector<WaitCount> counts;
  CGLENS_DESCRIBED(WaitInsert, field("instruction", instruction, role::Subject),
                   field("counts", counts));
};

using OfScheduling = std::variant<SchedCluster, SchedPassive, SchedGlue, SchedBuild, SchedPick,
                                  SchedBacktrack, SchedClone, SchedUnfold, SchedCopy, SchedRegion,
                                  SchedEmit, SchedDebugValue, SchedMove, SchedStage, WaitInsert>;

} // namespace cglens::trace::event
