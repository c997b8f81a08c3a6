// What the probes can see of this LLVM.
//
// Some probes view objects whose layout no installed header gives, or take a slot in a vtable. Each
// such assumption has a check. If it fails, its feature is off for the run: LLVM's objects are left
// alone, and the trace says what it lacks and why.
//
//   CGLENS_CHECK(checkFast, FastScheduler) { return fits ? "" : "its stack has moved"; }
//
// To see a check fail, set CGLENS_SKEW_CHECK to its feature's name. The check then looks one word
// to the side, as if LLVM had added a member.
#pragma once

#include "engine/trace/run.h"

namespace cglens::record {

enum class Feature : std::uint8_t {
  DagSchedulers,
  ListSchedulers,
  ListReasons,
  FastScheduler,
  VliwScheduler,
  PostRaPending,
  DagDebugValues,
  Evictions,
  Spills,
  Coalescing,
  PseudoExpansion,
  FarBranches,
  Assembly,
  Decisions,
  FastSpills,
  FrameSteps,
  ArgumentNumbers,
  DagRules,
  GenericSteps,
  Pipelining,
  GpuStages,
  Mutations,
  Motion,
  Last = Motion
};

bool isOn(Feature feature);
/// Also tells the user, and the trace if one is being written.
void turnOff(Feature feature, const std::string &cause);
/// One for each feature that is off.
const std::vector<trace::Limitation> &limitations();
/// How many bytes to the side the feature's check is to look: none but on request.
std::size_t skewOf(Feature feature);

/// Runs every check. Call it once LLVM's targets are registered, and before its flags are set.
void checkFeatures();

class Check {
public:
  /// Gives the cause of the failure as a clause, or nothing.
  using Run = std::string (*)(std::size_t skew);
  Check(Feature feature, Run run) noexcept;

private:
  friend void checkFeatures();
  Feature feature_;
  Run run_;
  const Check *next_;
};

} // namespace cglens::record

#define CGLENS_CHECK(name, feature)                                                                \
  static std::string name##Run(std::size_t skew);                                                  \
  static const Check name(Feature::feature, name##Run);                                            \
  static std::string name##Run([[maybe_unused]] std::size_t skew)
