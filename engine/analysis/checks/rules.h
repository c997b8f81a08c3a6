// The invariants of a function's code, checked on the replayed state with no help from LLVM.
//
// Each rule is as narrow as it must be for all that it reports to be true. None knows a target.
#pragma once

#include "engine/replay/timeline.h"

#include <span>

namespace cglens::analysis {

enum class Rule : std::uint8_t {
  Successors,
  Predecessors,
  Phi,
  Probabilities,
  Dominance,
  LiveIns,
  UseAfterKill,
  DebugRegister,
  // These are about a step, not a state.
  Schedule,
  Verifier,
  Crash,
  Value ///< The window lists changes of value with the findings.
};

inline constexpr std::array RulesOfState{Rule::Successors,    Rule::Predecessors, Rule::Phi,
                                         Rule::Probabilities, Rule::Dominance,    Rule::LiveIns,
                                         Rule::UseAfterKill,  Rule::DebugRegister};

std::string_view nameOf(Rule rule);
enum class Severity : std::uint8_t {
  Code,      ///< One of LLVM's own rules is broken.
  DebugInfo, ///< The same, and it costs only debug info.
  Note       ///< It is untidy, and LLVM allows it.
};

/// "code", "debug-info" or "note".
std::string_view nameOf(Severity severity);

/// Where a target's code is no machine code, and LLVM's rules for that do not bind it.
struct Conventions {
  /// Its virtual registers are names in a module of its own, which may be used anywhere.
  bool registersAreGlobal = false;
  /// From this pass on, its instructions say where control goes, and its blocks do not.
  std::string_view structuredFrom;
  /// Opcodes that LLVM describes as writing registers which most uses of them leave alone.
  std::vector<std::string_view> overstated;
  /// Its code may run both arms of a branch, each for some lanes. So a path through the CFG need
  /// not be one that any lane takes.
  bool runsBothArms = false;
};

struct Violation {
  Rule rule = Rule::Successors;
  trace::BlockId block;
  trace::InstructionId instruction;
  std::int64_t detail = 0; ///< Tells it from another at the same place.
  std::string summary;
  Severity severity = Severity::Code;
  /// It counts only if it outlasts selection, whose last passes define some registers.
  bool provisional = false;

  /// The same from step to step, even if its instruction moves.
  auto identity() const {
    return std::tuple(rule, instruction ? trace::BlockId() : block, instruction, detail);
  }
};

std::vector<Violation> violationsOf(std::span<const Rule> rules, const replay::Timeline &timeline,
                                    const replay::State &state);
/// Of the region that the latest step closed.
std::vector<Violation> violationsOfSchedule(const replay::State &state);

} // namespace cglens::analysis
