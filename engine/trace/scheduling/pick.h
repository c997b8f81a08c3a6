// One decision of a scheduler: what it chose, from what, and why.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

enum class Reason : std::uint8_t {
  Unknown,
  OnlyReady,
  WayOut,
  LastReleased,
  // The machine scheduler's CandReason, in LLVM's order.
  PhysReg,
  RegExcess,
  RegCritical,
  Stall,
  Cluster,
  Weak,
  RegMax,
  ResourceReduce,
  ResourceDemand,
  BotHeightReduce,
  BotPathReduce,
  TopDepthReduce,
  TopPathReduce,
  NodeOrder,
  // The rest.
  BottomFirst,
  ScheduleLow,
  ScheduleHigh,
  SourceOrder,
  HighPressure,
  PressureChange,
  Coalescing,
  LiveUses,
  Height,
  Depth,
  Latency,
  PhysRegDef,
  SethiUllman,
  ClosestUse,
  Operands,
  QueueOrder,
  CriticalPath,
  Unblocks,
  Cost,
  Grouping,
  // The lab's.
  ByHand,
  EarlierInSource,
  FewerLive,
  Searched,
  AsRecorded,
  Last = AsRecorded,
  Fallback = Unknown
};

struct Comparison {
  UnitNumber winner;
  UnitNumber loser;
  Reason reason = Reason::Unknown;
  std::int64_t winnerValue = 0;
  std::int64_t loserValue = 0;
  CGLENS_FIELDS(Comparison, winner, loser, reason, winnerValue, loserValue);
};

enum class Obstacle : std::uint8_t {
  Latency,
  Hazard,
  LiveRegister,
  Unknown,
  Last = Unknown,
  Fallback = Unknown
};

/// A unit whose edges are all met, but which the scheduler may not take yet.
struct Waiting {
  UnitNumber unit;
  Obstacle obstacle = Obstacle::Latency;
  std::uint32_t readyCycle = 0; ///< For a latency.
  std::string reg;              ///< For a live register, where it is known.
  std::string resource;         ///< For a hazard, where it is known.
  CGLENS_FIELDS(Waiting, unit, obstacle, readyCycle, reg, resource);
};

/// Cycles that passed with nothing issued.
struct Stall {
  std::uint32_t cycles = 0;
  Obstacle obstacle = Obstacle::Latency;
  CGLENS_FIELDS(Stall, cycles, obstacle);
};

/// Of the set or class of registers that is nearest to its limit.
struct Pressure {
  std::string set;
  std::uint32_t value = 0;
  std::uint32_t limit = 0;
  CGLENS_FIELDS(Pressure, set, value, limit);
};

} // namespace cglens::trace
