#include "engine/analysis/emission/module_stats.h"

#include "engine/analysis/emission/assembly_listing.h"

#include <cmath>

namespace cglens::analysis {

using Measure = FunctionStats::Measure;

std::span<const Measure> measuresFor(bool withKernels) {
  return std::span(FunctionStats::Measures)
      .first(withKernels ? FunctionStats::Measures.size()
                         : static_cast<std::size_t>(Measure::Occupancy));
}

std::string_view titleOf(Measure measure) {
  constexpr std::array Titles{"Instructions", "Bytes", "Spills",      "Reloads",
                              "Spill cost",   "Frame", "Occupancy",   "VGPRs",
                              "AGPRs",        "SGPRs", "VGPR spills", "Scratch"};
  return Titles.at(static_cast<std::size_t>(measure));
}

std::string_view keyOf(Measure measure) {
  constexpr std::array Keys{"instructions", "bytes",      "spills",      "reloads",
                            "spill_cost",   "frame_size", "occupancy",   "vgprs",
                            "agprs",        "sgprs",      "vgpr_spills", "scratch_size"};
  return Keys.at(static_cast<std::size_t>(measure));
}

std::string spell(Measure measure, std::optional<double> value, bool signedly) {
  if (!value)
    return "?";
  const double size = std::abs(*value);
  const char *sign = *value < 0 ? "-" : signedly && size > 0 ? "+" : "";
  return sign +
         (measure == Measure::SpillCost ? spellFrequency(size) : fmt::format("{:.0f}", size));
}

std::vector<FunctionStats> statsOf(const trace::Reader &trace) {
  std::vector<FunctionStats> all;
  for (const trace::FunctionEntry &function : trace.functions()) {
    if (function.storedBytes == 0)
      continue;
    FunctionStats &stats =
        all.emplace_back(FunctionStats{function.id, function.info.name, function.info.demangled});
    if (const auto &totals = function.totals)
      stats.values = {totals->instructions,
                      function.codeSize,
                      totals->spills,
                      totals->reloads,
                      std::isfinite(totals->trafficCost) ? std::optional(totals->trafficCost)
                                                         : std::nullopt,
                      totals->frameSize};
    stats.isKernel = !function.kernelFigures.empty();
    for (auto at = static_cast<std::size_t>(Measure::Occupancy);
         const char *name :
         {"Occupancy", "NumVGPR", "NumAGPR", "NumSGPR", "VGPRSpill", "ScratchSize"}) {
      if (const auto figure = function.kernelFigures.find(name);
          figure != function.kernelFigures.end())
        stats.values.at(at) = figure->second;
      ++at;
    }
  }
  return all;
}

std::string whyUnknown(const trace::Reader &trace) {
  if (trace.run().isLog())
    return "A log does not hold the assembly, so these figures are not known.";
  const auto lacks = [&](auto member) {
    return std::ranges::any_of(trace.functions(), [&](const trace::FunctionEntry &function) {
      return function.storedBytes > 0 && !(function.*member);
    });
  };
  if (!lacks(&trace::FunctionEntry::codeSize))
    return {};
  if (!trace.outcome() || trace.outcome()->ending != trace::Ending::Completed)
    return "Some figures are not known, as the run has not come to its end.";
  for (const trace::Limitation &limitation : trace.limitations())
    if (limitation.subject == trace::Subject::Emission)
      return limitation.text();
  return lacks(&trace::FunctionEntry::totals)
             ? "A function has no figures if the run printed no assembly for it, or if the trace "
               "is of format 1."
             : "Sizes in bytes are not known, as the run made neither assembly nor an object file.";
}

const FunctionStats &StatsChange::either() const {
  static const FunctionStats None;
  return a ? *a : b ? *b : None;
}

std::optional<double> StatsChange::of(Measure measure) const {
  const std::optional<double> before = a ? (*a)[measure] : 0;
  const std::optional<double> after = b ? (*b)[measure] : 0;
  return before && after ? std::optional(*after - *before) : std::nullopt;
}

bool StatsChange::differs() const {
  return !a || !b || std::ranges::any_of(FunctionStats::Measures, [&](Measure measure) {
    return of(measure).value_or(0) != 0;
  });
}

std::vector<StatsChange> changesBetween(std::vector<FunctionStats> a,
                                        std::vector<FunctionStats> b) {
  std::vector<StatsChange> changes;
  std::unordered_map<std::string, std::size_t> places;
  for (FunctionStats &one : a) {
    places.emplace(one.name, changes.size());
    changes.push_back({.a = std::move(one)});
  }
  for (FunctionStats &one : b)
    if (const auto place = places.extract(one.name))
      changes[place.mapped()].b = std::move(one);
    else
      changes.push_back({.b = std::move(one)});
  std::ranges::sort(changes, std::greater(), [](const StatsChange &change) {
    std::array<double, FunctionStats::Measures.size()> sizes{};
    std::ranges::transform(FunctionStats::Measures, sizes.begin(), [&](Measure measure) {
      return std::abs(change.of(measure).value_or(0));
    });
    return std::tuple(sizes, !change.b || !change.a, ~change.either().function.index());
  });
  return changes;
}

} // namespace cglens::analysis
