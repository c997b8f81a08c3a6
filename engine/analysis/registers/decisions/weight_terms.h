// The uses and block frequencies that make up a spill weight.
//
// LLVM gives only their sum, so the terms are worked out from the code and held against that.
#pragma once

#include "engine/analysis/registers/overlaps.h"
#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct WeightTerm {
  trace::InstructionId instruction;
  bool reads = false;
  bool writes = false;
  float frequency = 0;
  bool tripled = false; ///< It looks like the update of a loop's counter.

  float value() const {
    return static_cast<float>((reads ? 1 : 0) + (writes ? 1 : 0)) * frequency *
           (tripled ? 3.0F : 1.0F);
  }
};

struct WeightTerms {
  std::vector<WeightTerm> terms; ///< The greatest first.
  /// What their sum is multiplied by, each with its reason.
  std::vector<std::pair<float, std::string>> factors;
  /// They come to LLVM's sum. If not, the code has changed since LLVM weighed the range.
  bool agree = false;
};

/// `state` is the one in which the decision was taken, and `overlaps` is of that.
WeightTerms weightTermsOf(const trace::Decision &decision, const replay::Timeline &timeline,
                          const replay::State &state, const Overlaps &overlaps);

} // namespace cglens::analysis
