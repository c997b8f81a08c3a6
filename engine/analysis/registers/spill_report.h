// The spill code that an allocator leaves, counted as LLVM's `regalloc` remark counts it.
//
// Later passes pair, merge and remove some of it and add the saves of registers, so the assembly's
// figures differ.
#pragma once

#include "engine/replay/timeline.h"

#include <set>

namespace cglens::analysis {

struct SpillCounts {
  std::size_t spills = 0;
  std::size_t reloads = 0;
  std::size_t foldedSpills = 0;
  std::size_t foldedReloads = 0;
  bool operator==(const SpillCounts &) const = default;
};

using SpillCounter = std::size_t SpillCounts::*;

/// Null for an instruction that reaches none of the slots.
SpillCounter counterOf(const trace::Instruction &instruction,
                       const std::set<std::int64_t> &spillSlots);

struct SpillReport {
  replay::StepIndex step = 0; ///< The allocator's pass.
  SpillCounts all;
  SpillCounts inLoops;

  /// "26 spills and 28 reloads; 16 spills and 26 reloads are in loops"
  std::string text() const;
};

/// For Timeline::derived. One for each pass that spills. A later one counts those before it too.
struct SpillReports {
  explicit SpillReports(const replay::Timeline &timeline);

  std::vector<SpillReport> all;
};

} // namespace cglens::analysis
