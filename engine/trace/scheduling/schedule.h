// A scheduling region: its units and the edges between them.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"
#include "engine/trace/scheduling/target_answers.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

enum class DependenceKind : std::uint8_t {
  Data,
  Anti,
  Output,
  Order,
  Artificial,
  Cluster,
  Weak,
  Last = Weak
};

enum class LatencySource : std::uint8_t {
  Fixed, ///< By the kind of edge or node.
  Itinerary,
  MachineModel,
  Default,
  Forced,
  TargetAdjustment,
  LiveOutDiscount,
  Experiment, ///< Set by a person, in the lab.
  Unknown,
  Last = Unknown,
  Fallback = Unknown
};

/// LLVM's Sched::Preference.
enum class Preference : std::uint8_t {
  None,
  Source,
  RegPressure,
  Hybrid,
  Ilp,
  Vliw,
  Fast,
  Linearize,
  Last = Linearize
};

/// Why two machine instructions must keep their order in memory.
enum class MemoryTie : std::uint8_t {
  None,
  Call,
  SideEffects,
  Ordered, ///< One is volatile or atomic.
  FpException,
  Undescribed, ///< One has no memory operand.
  SameObject,
  NoAnalysis,
  NoValue, ///< The address of one is no value of the IR.
  MayAlias,
  AcrossIterations,
  Unknown,
  Last = Unknown,
  Fallback = Unknown
};

/// An edge, held by the unit that must come later.
struct Dependence {
  UnitNumber unit;
  DependenceKind kind = DependenceKind::Data;
  std::uint32_t latency = 0;
  std::string reg; ///< As LLVM prints it; empty when the edge is not about one register.
  LatencySource source = LatencySource::Fixed;
  MemoryTie tie = MemoryTie::None;
  std::uint8_t mutation = 0; ///< If one added it, its place among the region's, from 1.
  CGLENS_FIELDS(Dependence, unit, kind, latency, reg, source, tie, mutation);
};

/// An edge to a unit of a later iteration.
struct CarriedEdge {
  UnitNumber to;
  Dependence edge;
  std::uint32_t distance = 1;
  CGLENS_FIELDS(CarriedEdge, to, edge, distance);
};

/// One version of an SUnit.
struct Unit {
  enum Flag : std::uint8_t {
    Call = 1,
    TwoAddress = 2,
    Commutable = 4,
    PhysicalDefs = 8,
    PhysicalClobbers = 16
  };
  UnitNumber number;
  std::vector<NodeId> nodes; ///< A glue chain, top first.
  std::vector<Dependence> preds;
  std::uint32_t latency = 0;
  std::uint8_t flags = 0;
  std::string copy; ///< For a unit that the scheduler made to copy a register: from and to.
  LatencySource source = LatencySource::Fixed;
  Preference preference = Preference::None;
  InstructionId instruction;     ///< In place of nodes, once the code is machine code.
  std::uint32_t schedClass = 0;  ///< Of that instruction, with any variant resolved.
  std::uint32_t exitLatency = 0; ///< Of its edge to the end of the region.
  CGLENS_FIELDS(Unit, number, nodes, preds, latency, flags, copy, source, preference, instruction,
                schedClass, exitLatency);
};

struct Region {
  RegionId id;
  BlockId block;
  std::string scheduler;              ///< llc's name for it.
  std::string strategy;               ///< At machine level, the class that picks.
  bool countsCycles = true;           ///< If not, a pick's cycle is only its place among the picks.
  std::vector<std::string> mutations; ///< The classes that have added edges to LLVM's own.
  std::string stage;                  ///< For a scheduler that goes over a region several times.
  bool isLoop = false;                ///< It is the pipeliner's, and has no picks.
  std::vector<CarriedEdge> carried;
  CGLENS_FIELDS(Region, id, block, scheduler, strategy, countsCycles, mutations, stage, isLoop,
                carried);
};

struct ScheduleDelta {
  std::optional<Region> opens; ///< Drops the units and picks so far.
  std::vector<Unit> units;
  std::optional<TargetAnswers> answers; ///< With `opens`, for a DAG.
  CGLENS_FIELDS(ScheduleDelta, opens, units, answers);
};

} // namespace cglens::trace
