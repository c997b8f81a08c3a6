#include "engine/analysis/variables/coverage.h"

#include "engine/analysis/variables/gap_tracer.h"

#include <fmt/format.h>

namespace cglens::analysis {

std::string_view nameOf(How how) {
  constexpr std::array Names{"input",        "erased",      "folded",   "made-undefined",
                             "deleted",      "moved-above", "not-live", "register-reused",
                             "paths-differ", "duplicated",  "hoisted",  "not-in-dwarf",
                             "unknown"};
  return Names.at(static_cast<std::size_t>(how));
}

double Covered::lost() const {
  double sum = 0;
  for (const Loss &loss : losses)
    sum += loss.size;
  return sum;
}

double Covered::shareAfter(replay::StepIndex step) const {
  double sum = covered;
  for (const Loss &loss : losses)
    sum += loss.step > step ? loss.size : 0;
  return scope > 0 ? sum / scope : 0;
}

Coverage::Coverage(const replay::Timeline &timeline)
    : variables(timeline.function().variables.size()) {
  if (!variables.empty())
    traceGaps(timeline, *this);
  for (Covered &variable : variables)
    std::ranges::sort(variable.losses, {}, [](const Loss &loss) {
      return std::tuple(loss.step, -loss.size, loss.instruction);
    });
}

Covered Coverage::total(const replay::Timeline &timeline) const {
  Covered all;
  std::map<replay::StepIndex, double> byPass;
  for (const Covered &variable : variables) {
    all.scope += variable.scope;
    all.covered += variable.covered;
    for (const Loss &loss : variable.losses)
      byPass[timeline.outermost(loss.step)] += loss.size;
  }
  for (const auto &[pass, size] : byPass)
    all.losses.push_back({.step = pass, .size = size});
  return all;
}

std::string percent(double share) {
  constexpr double Rounding = 1e-9;
  const double hundredths = share * 100;
  return hundredths > Rounding && hundredths < 1          ? "<1%"
         : hundredths > 99 && hundredths < 100 - Rounding ? ">99%"
                                                          : fmt::format("{:.0f}%", hundredths);
}

std::string verdictOn(const Covered &variable) {
  if (variable.scope == 0)
    return "No code of its scope is left, so a debugger never stops where it can be seen.";
  const std::string share = variable.covered == 0
                                ? "It ends up with no location"
                                : fmt::format("It has a location over {} of its scope",
                                              percent(variable.covered / variable.scope));
  const std::string unassigned = percent(1 - (variable.covered + variable.lost()) / variable.scope);
  const bool assigned = unassigned == "0%" || unassigned == "-0%";
  return fmt::format(
      "{}{}.{}", share,
      assigned ? "" : fmt::format("; {} of the scope comes before it is assigned", unassigned),
      variable.losses.empty() ? " No pass lost it." : "");
}

} // namespace cglens::analysis
