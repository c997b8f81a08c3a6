// Two runs of one function, pass against pass.
//
// Passes are paired by name, in order. One that only one run has is paired with a pause in the
// other.
#pragma once

#include "engine/analysis/compare/canonical_code.h"
#include <functional>

namespace cglens::analysis {

struct StepPair {
  replay::StepIndex a = 0;
  replay::StepIndex b = 0;
  auto operator<=>(const StepPair &) const = default;
};

struct Difference {
  StepPair steps;
  std::string pass;
  std::string summary;
  /// The instructions that differ, in A and in B.
  std::array<std::vector<trace::InstructionId>, 2> instructions;
};

class Comparison {
public:
  Comparison(std::shared_ptr<const replay::Timeline> a, std::shared_ptr<const replay::Timeline> b,
             Leniency leniency);

  /// The first step at which the code differs, then each pass that changes how it differs.
  std::vector<Difference> differences(std::size_t most = SIZE_MAX) const;
  /// The ends of the passes, both rising. The first is the input.
  const std::vector<StepPair> &passes() const { return passes_; }
  CanonicalCode codeAt(replay::StepIndex step, bool ofA) const;

  /// Either run changes the code between the two.
  bool edits(StepPair before, StepPair after) const;
  /// Of the edits within one pass, taken side by side, the first after which `differs` holds.
  StepPair firstInside(StepPair before, StepPair after,
                       const std::function<bool(StepPair)> &differs) const;
  /// It quotes the first of each side's lines. `byA` says whose pass it is.
  Difference describe(StepPair steps, bool byA,
                      const std::vector<const CanonicalCode::Line *> &onlyA,
                      const std::vector<const CanonicalCode::Line *> &onlyB) const;

private:
  Difference describe(StepPair steps, bool byA) const;

  std::shared_ptr<const replay::Timeline> a_;
  std::shared_ptr<const replay::Timeline> b_;
  Leniency leniency_;
  std::vector<StepPair> passes_;
};

} // namespace cglens::analysis
