// A GPU runs as many waves at once as its registers have room for. That number is the occupancy,
// and AMDGPU's scheduler goes over a function in several stages to keep it high.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

#include <vector>

namespace cglens::trace {

struct GpuPressure {
  std::uint32_t vgprs = 0;
  std::uint32_t agprs = 0;
  std::uint32_t sgprs = 0;
  std::uint32_t vectors = 0; ///< What the first two come to. Some GPUs have one file for both.
  std::uint32_t waves = 0;   ///< That these alone would allow.
  CGLENS_FIELDS(GpuPressure, vgprs, agprs, sgprs, vectors, waves);
};

struct PressureAt {
  InstructionId instruction;
  GpuPressure pressure;
  CGLENS_DESCRIBED(PressureAt, field("instruction", instruction, role::IdsOnly),
                   field("pressure", pressure));
};

/// With more than so many registers, fewer waves fit.
struct OccupancyStep {
  std::uint32_t registers = 0;
  std::uint32_t waves = 0;
  CGLENS_FIELDS(OccupancyStep, registers, waves);
};

struct LiveRegister {
  VirtualRegister reg;
  std::uint32_t size = 0; ///< Of the part that is live, in registers of 32 bits.
  CGLENS_DESCRIBED(LiveRegister, field("register", reg), field("size", size));
};

namespace event {

/// A stage's verdict on the order that it has just picked for a region.
struct SchedStage {
  enum class Ground : std::uint8_t {
    WithinLimits,
    SamePressure,
    NoLoss,
    Occupancy,
    Spilling,
    Latency, ///< What it gains in waves does not pay for its stalls.
    Goal,    ///< It falls short of the occupancy that rematerialising was done for.
    Unknown,
    Last = Unknown,
    Fallback = Unknown
  };
  CGLENS_KIND(Sched, "sched.stage");
  std::string name;
  std::uint32_t occupancy = 0; ///< The function's.
  bool kept = false;
  std::uint32_t formerOccupancy = 0;
  Ground ground = Ground::Unknown;
  GpuPressure before;
  GpuPressure after; ///< In the order that was picked, kept or not.
  // The rest is of the order that stands, and is worked out from LLVM's live ranges.
  std::vector<PressureAt> curve;
  InstructionId peak;
  bool scalarPeak = false; ///< It is the SGPRs that allow the fewest waves.
  std::vector<LiveRegister> live;
  std::vector<OccupancyStep> vectorSteps;
  std::vector<OccupancyStep> scalarSteps;
  CGLENS_DESCRIBED(SchedStage, field("name", name), field("occupancy", occupancy),
                   field("kept", kept), field("formerOccupancy", formerOccupancy),
                   field("ground", ground), field("before", before), field("after", after),
                   field("curve", curve, role::Weighed), field("peak", peak),
                   field("scalarPeak", scalarPeak), field("live", live, role::Weighed),
                   field("vectorSteps", vectorSteps), field("scalarSteps", scalarSteps));
};

} // namespace event
} // namespace cglens::trace
