// The steps of the software pipeliner, which starts each iteration of a loop before the last has
// ended. The interval is the number of cycles from one start to the next, and a stage is one
// interval's worth of an iteration.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

#include <optional>
#include <vector>

namespace cglens::trace {

/// When an instruction is issued, counting from the start of its iteration.
struct Issue {
  InstructionId instruction;
  std::uint32_t cycle = 0;
  std::uint32_t stage = 0;
  /// It controls the loop, so LLVM has pulled it into stage 0, whatever the latencies.
  bool pulledUp = false;
  CGLENS_FIELDS(Issue, instruction, cycle, stage, pulledUp);
};

/// A row of a reservation table.
struct Booking {
  std::string resource;
  std::uint32_t capacity = 0;
  std::vector<std::uint32_t> used; ///< For each cycle of the interval.
  CGLENS_FIELDS(Booking, resource, capacity, used);
};

/// What one iteration asks of a resource.
struct Demand {
  std::string resource;
  std::uint32_t capacity = 0;
  std::uint32_t uses = 0;
  CGLENS_FIELDS(Demand, resource, capacity, uses);

  std::uint32_t cycles() const { return capacity == 0 ? 0 : (uses + capacity - 1) / capacity; }
};

namespace event {

struct PipelineBounds {
  CGLENS_KIND(Pipeline, "pipeline.bounds");
  std::uint32_t interval = 0; ///< The first to be tried. A pragma or a flag may set it.
  std::uint32_t recurrenceBound = 0;
  std::vector<UnitNumber> recurrence;
  std::uint32_t resourceBound = 0;
  std::string resource; ///< Empty if no one resource accounts for the bound.
  std::vector<UnitNumber> users;
  std::vector<Demand> demands;
  std::vector<UnitNumber> order; ///< In which the units are placed.
  CGLENS_DESCRIBED(PipelineBounds, field("interval", interval),
                   field("recurrenceBound", recurrenceBound), field("recurrence", recurrence),
                   field("resourceBound", resourceBound),
                   field("resource", resource, role::MayBeNone), field("users", users),
                   field("demands", demands), field("order", order));
};

struct PipelineTry {
  enum class Setback : std::uint8_t {
    None,
    Edges,     ///< The unit would have to come after its latest cycle.
    Resources, ///< No cycle that its edges allow has room for it.
    Stages,    ///< It would make more stages than LLVM allows.
    CarriedOrder,
    LoopControl,
    PhysicalRegister,
    Pressure,
    Unknown,
    Last = Unknown,
    Fallback = Unknown
  };
  CGLENS_KIND(Pipeline, "pipeline.try");
  std::uint32_t interval = 0;
  Setback setback = Setback::None;
  std::optional<UnitNumber> unit; ///< The one that could not be placed, between these two cycles.
  std::optional<std::int32_t> earliest;
  std::optional<std::int32_t> latest;
  std::vector<Issue> issues; ///< In the order of placing.
  std::vector<Booking> table;
  CGLENS_DESCRIBED(PipelineTry, field("interval", interval), field("setback", setback),
                   field("unit", unit, role::Subject), field("earliest", earliest),
                   field("latest", latest), field("issues", issues, role::Weighed),
                   field("table", table));
};

/// Closes the steps of a loop's graph, or follows the window scheduler's search.
struct PipelineSchedule {
  enum class Refusal : std::uint8_t {
    None,
    NoInterval,
    LongInterval,
    NoSchedule,
    Target,
    NoOverlap,
    ManyStages,
    Unknown,
    Last = Unknown,
    Fallback = Unknown
  };
  CGLENS_KIND(Pipeline, "pipeline.schedule");
  BlockId block;
  std::optional<std::uint32_t> interval; ///< Absent if there is no schedule.
  std::optional<std::uint32_t> lastStage;
  bool kept = false;
  Refusal refusal = Refusal::None;
  std::optional<std::uint32_t> limit; ///< The interval or the stage that it may not go beyond.
  bool byWindow = false;
  std::vector<Issue> issues;
  std::vector<Booking> table;
  CGLENS_DESCRIBED(PipelineSchedule, field("block", block, role::Site), field("interval", interval),
                   field("lastStage", lastStage), field("kept", kept), field("refusal", refusal),
                   field("limit", limit), field("byWindow", byWindow),
                   field("issues", issues, role::Weighed), field("table", table));
};

struct WindowTrial {
  std::uint32_t offset = 0; ///< So many instructions are taken from the next iteration.
  std::uint32_t interval = 0;
  CGLENS_FIELDS(WindowTrial, offset, interval);
};

/// Closes the window scheduler's search, which slides a window over three copies of the loop.
struct PipelineWindow {
  CGLENS_KIND(Pipeline, "pipeline.window");
  BlockId block;
  std::vector<WindowTrial> trials;
  std::uint32_t margin = 0; ///< The cycles that a trial must save over that at offset 0.
  bool kept = false;
  CGLENS_DESCRIBED(PipelineWindow, field("block", block, role::Site), field("trials", trials),
                   field("margin", margin), field("kept", kept));
};

/// Closes the edits that turn a schedule into code.
struct PipelineExpand {
  CGLENS_KIND(Pipeline, "pipeline.expand");
  BlockId kernel; ///< None if the loop has too few iterations to reach it.
  std::vector<BlockId> prologue;
  std::vector<BlockId> epilogue;
  BlockId loop;
  CGLENS_DESCRIBED(PipelineExpand, field("kernel", kernel, role::MayBeNone | role::Site),
                   field("prologue", prologue, role::Site), field("epilogue", epilogue, role::Site),
                   field("loop", loop));
};

using OfPipelining =
    std::variant<PipelineBounds, PipelineTry, PipelineSchedule, PipelineWindow, PipelineExpand>;

} // namespace event
} // namespace cglens::trace
