#include "engine/analysis/scheduling/occupancy.h"

#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"

#include <ranges>
#include <set>

namespace cglens::analysis {
namespace {

using fmt::format;
using trace::event::SchedStage;

std::string_view purposeOf(std::string_view stage) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> Purposes{
      {{"OccInitial", "This first stage schedules every region, for the highest occupancy that the "
                      "function may have."},
       {"UnclusteredHighRP",
        "This stage tries the regions with the highest pressure again, without keeping memory "
        "accesses together, in the hope of one more wave or fewer spills."},
       {"ClusteredLowOcc", "Once the occupancy has dropped, this stage tries the tight regions "
                           "again with the registers that the drop has freed."},
       {"PreRARemat", "This stage sinks cheap values to their uses to free registers, and then "
                      "schedules the regions that it has changed."},
       {"ILPInitial", "This stage schedules every region to hide latency, and minds pressure only "
                      "to avoid spills."},
       {"MemoryClause", "This stage schedules every region to keep memory accesses together."}}};
  for (const auto &[start, purpose] : Purposes)
    if (stage.starts_with(start))
      return purpose;
  return {};
}

std::string withWaves(const trace::GpuPressure &pressure) {
  return format("{}, room for {}", spell(pressure), counted(pressure.waves, "wave"));
}

std::string liveAtPeak(const SchedStage &stage) {
  constexpr std::size_t Most = 24;
  std::multimap<std::uint32_t, trace::VirtualRegister, std::greater<>> widestFirst;
  for (const auto &[reg, size] : stage.live)
    widestFirst.emplace(size, reg);
  std::vector<std::string> names;
  for (const auto &[size, reg] : widestFirst)
    names.push_back(size > 1 ? format("%{}×{}", reg, size) : format("%{}", reg));
  return listed(names, Most);
}

std::string nextStepOf(const SchedStage &stage) {
  const trace::GpuPressure peak = peakOf(stage);
  for (const auto &[registers, waves] :
       (stage.scalarPeak ? stage.scalarSteps : stage.vectorSteps) | std::views::reverse)
    if (waves > peak.waves)
      return format(" With at most {} there would be room for {}.", registers, waves);
  return {};
}

} // namespace

std::string spell(const trace::GpuPressure &pressure) {
  return format("{}{} and {}", counted(pressure.vgprs, "VGPR"),
                pressure.agprs > 0 ? ", " + counted(pressure.agprs, "AGPR") : "",
                counted(pressure.sgprs, "SGPR"));
}

trace::GpuPressure peakOf(const SchedStage &stage) {
  const auto peak = std::ranges::find(stage.curve, stage.peak, &trace::PressureAt::instruction);
  return peak != stage.curve.end() ? peak->pressure : trace::GpuPressure();
}

std::string groundOf(const SchedStage &stage) {
  using Ground = SchedStage::Ground;
  switch (stage.ground) {
  case Ground::WithinLimits:
    return "its pressure is within the limits for the occupancy that the scheduler aims at";
  case Ground::SamePressure:
    return "its pressure is the same as before";
  case Ground::NoLoss:
    return "it fails none of the stage's tests of occupancy and spilling";
  case Ground::Occupancy:
    return format("the new order has room for only {}, against an occupancy of {}",
                  counted(stage.after.waves, "wave"), stage.occupancy);
  case Ground::Spilling:
    return "the region needs more registers than it may have, and the new order needs no fewer";
  case Ground::Latency:
    return "what the new order gains in waves does not pay for its stalls";
  case Ground::Goal:
    return "the new order falls short of the occupancy that the values were sunk for";
  case Ground::Unknown:
    break;
  }
  return "the reason is unknown";
}

OccupancyLimit::OccupancyLimit(const replay::Timeline &timeline) {
  const auto heightOf = [](const SchedStage &one) {
    const trace::GpuPressure peak = peakOf(one);
    return std::pair(-std::int64_t{peak.waves}, one.scalarPeak ? peak.sgprs : peak.vectors);
  };
  std::set<trace::InstructionId> settled; // A later stage has had the last word on these.
  for (replay::StepIndex index = timeline.size(); index-- > 0;)
    if (const auto *one = timeline[index].as<SchedStage>()) {
      bool isLast = true;
      for (const trace::PressureAt &point : one->curve)
        isLast &= settled.insert(point.instruction).second;
      if (isLast && (stage == nullptr || heightOf(*one) > heightOf(*stage)))
        std::tie(stage, step) = std::pair(one, index);
    }
  if (stage == nullptr)
    return;
  const trace::GpuPressure peak = peakOf(*stage);
  const std::uint32_t count = stage->scalarPeak ? peak.sgprs : peak.vectors;
  summary = format("Before allocation the pressure peaks at {}, which has room for {}.{}",
                   counted(count, stage->scalarPeak ? "SGPR"
                                  : peak.agprs > 0  ? "vector register"
                                                    : "VGPR"),
                   counted(peak.waves, "wave"), nextStepOf(*stage));
  const auto &figures = timeline.trace().functions()[timeline.function().id.index()].kernelFigures;
  const auto occupancy = figures.find("Occupancy");
  const auto spills = figures.find(stage->scalarPeak ? "SGPRSpill" : "VGPRSpill");
  if (occupancy == figures.end())
    return;
  summary += format(" The kernel ends with an occupancy of {}", occupancy->second);
  if (occupancy->second < peak.waves)
    summary += ", so the limit lies elsewhere: in its LDS, its attributes, or registers that were "
               "taken later";
  else if (occupancy->second > peak.waves && spills != figures.end() && spills->second > 0)
    summary += format(", by spilling {}", counted(spills->second, "register"));
  summary += '.';
}

template <> Narration narrate(const replay::Cursor &cursor, const SchedStage &stage) {
  const std::string block = cursor.names().block(cursor.state().schedule.region->block);
  const std::string occupancy =
      stage.occupancy == stage.formerOccupancy
          ? format("The occupancy that it reckons with stays at {}.", stage.occupancy)
          : format("The occupancy that it reckons with {} from {} to {}.",
                   stage.occupancy < stage.formerOccupancy ? "drops" : "rises",
                   stage.formerOccupancy, stage.occupancy);
  return {format("{} {} {}", stage.name, stage.kept ? "keeps" : "puts back", block),
          format("{} {} of {}: {}. {}", stage.name,
                 stage.kept ? "keeps the new order" : "puts back the former order", block,
                 groundOf(stage), occupancy),
          std::string(purposeOf(stage.name)),
          {{"Before", withWaves(stage.before)},
           {stage.kept ? "After" : "Tried", withWaves(stage.after)},
           {"Peak",
            format("{} at {} (inferred)", spell(peakOf(stage)), cursor.state()[stage.peak].opcode)},
           {"Live there", liveAtPeak(stage)}}};
}

} // namespace cglens::analysis
