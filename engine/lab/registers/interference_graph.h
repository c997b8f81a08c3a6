// The live ranges of one bank of registers, as an allocator of LLVM's was given them.
//
// A *colour* is one of the bank's registers, which do not overlap. A range may take any register of
// its own class: a narrower one takes a whole colour, and a wider one several.
#pragma once

#include "engine/analysis/registers/overlaps.h"
#include "engine/replay/timeline.h"

namespace cglens::lab {

using Colour = std::uint32_t;
using Stretch = analysis::Overlaps::Stretch;

/// A register that a range's class has.
struct Choice {
  trace::PhysicalRegister reg;
  std::vector<Colour> colours; ///< In rising order, and never none.
  /// A call that clobbers it, or code that names it, while the range is live.
  trace::Hindrance obstacle = trace::Hindrance::None;
  trace::InstructionId at; ///< None at the start of a block.
};

struct Range {
  trace::VirtualRegister reg;
  std::vector<Stretch> stretches; ///< Never none.
  std::vector<Choice> choices;    ///< By their first colours.
  std::vector<std::size_t> neighbours;
  std::uint32_t defs = 0; ///< The instructions that write it,
  std::uint32_t uses = 0; ///< and that read it.
  double cost = 0;        ///< Those two, each for its block's frequency.
  bool tiny = false;      ///< It outlives no instruction, so in real code a spill frees nothing.

  /// With its holes, as linear scan sees it.
  Stretch hull() const { return {stretches.front().first, stretches.back().second}; }
};

struct InterferenceGraph {
  std::string bank;
  replay::StepIndex pass = 0;                   ///< The allocator that was given these ranges.
  std::vector<trace::PhysicalRegister> colours; ///< In LLVM's order of allocation.
  std::vector<Range> ranges;                    ///< By where they begin.

  std::optional<std::size_t> find(trace::VirtualRegister reg) const;
  std::size_t edgeCount() const;
};

inline constexpr std::size_t MostRanges = 10'000;

/// One for each bank of each pass that allocates from live intervals. Throws NoSubject if there is
/// none.
std::vector<InterferenceGraph> interferenceGraphsOf(const replay::Timeline &timeline);

} // namespace cglens::lab
