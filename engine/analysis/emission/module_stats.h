// The size of each function of a module, and what it spends on spills, for one run or for two.
#pragma once

#include "engine/trace/reader.h"

#include <array>
#include <span>

namespace cglens::analysis {

struct FunctionStats {
  enum class Measure : std::uint8_t {
    Instructions,
    Bytes,
    Spills,
    Reloads,
    SpillCost,
    FrameSize,
    Occupancy,
    Vgprs,
    Agprs,
    Sgprs,
    VgprSpills,
    Scratch
  };
  /// Those from `Occupancy` on are for GPU kernels.
  static constexpr std::array Measures{
      Measure::Instructions, Measure::Bytes,     Measure::Spills,     Measure::Reloads,
      Measure::SpillCost,    Measure::FrameSize, Measure::Occupancy,  Measure::Vgprs,
      Measure::Agprs,        Measure::Sgprs,     Measure::VgprSpills, Measure::Scratch};

  trace::FunctionId function;
  std::string name;
  std::string demangled;
  /// Absent where it is not known.
  std::array<std::optional<double>, Measures.size()> values;

  bool isKernel = false;

  const std::optional<double> &operator[](Measure measure) const {
    return values.at(static_cast<std::size_t>(measure));
  }
};

/// The first few of all, unless `withKernels`.
std::span<const FunctionStats::Measure> measuresFor(bool withKernels);
/// For a column, and for JSON.
std::string_view titleOf(FunctionStats::Measure measure);
std::string_view keyOf(FunctionStats::Measure measure);
/// With `signedly`, as a difference. "?" if it is not known.
std::string spell(FunctionStats::Measure measure, std::optional<double> value,
                  bool signedly = false);

/// Of each recorded function, in the order of the module. It reads no function's steps.
std::vector<FunctionStats> statsOf(const trace::Reader &trace);
/// A sentence on the figures that are not known. Empty if all are.
std::string whyUnknown(const trace::Reader &trace);

struct StatsChange {
  std::optional<FunctionStats> a; ///< Absent if only the other run has the function.
  std::optional<FunctionStats> b;

  const FunctionStats &either() const;
  /// B less A, where a function that is missing counts as nothing.
  std::optional<double> of(FunctionStats::Measure measure) const;
  bool differs() const;
  bool isKernel() const { return (a && a->isKernel) || (b && b->isKernel); }
};

/// The greatest change in instructions first, and among equals by the other measures in turn.
std::vector<StatsChange> changesBetween(std::vector<FunctionStats> a, std::vector<FunctionStats> b);

} // namespace cglens::analysis
