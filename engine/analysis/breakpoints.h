// The steps at which a breakpoint stops.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Breakpoint {
  enum class On : std::uint8_t { Pass, Kind, Opcode, Block, Register, Variable, Rule };
  /// A watch: it follows one thing through renumbering.
  using Watched = std::variant<std::monostate, trace::BlockId, trace::InstructionId, trace::NodeId,
                               trace::VariableId, Value>;

  On on = On::Pass;
  std::string name; ///< May hold the wildcards * and ?.
  Watched watched;
};

/// Takes "pass greedy", "opcode=MOV*" and the like. Throws replay::BadStep.
Breakpoint parseBreakpoint(std::string_view text, const std::vector<trace::KindName> &kinds);

/// A pass stops at its first step. The rest stop where a step makes, changes, moves or erases
/// the thing, or an instruction that names it.
std::vector<replay::StepIndex> stopsOf(const replay::Timeline &timeline,
                                       const Breakpoint &breakpoint);

} // namespace cglens::analysis
