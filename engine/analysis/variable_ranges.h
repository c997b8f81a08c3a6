// LLVM's recorded variable history, as ranges over the final code with the cause of each end.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

enum class EndReason : std::uint8_t {
  LaterValue,
  Undefined,
  Clobber,
  CallClobber,
  BlockEnd,
  FunctionEnd
};

struct Bytes {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

struct Range {
  std::string location; ///< With registers named as DWARF names them: "RAX" for $eax.
  std::optional<trace::Fragment> fragment;
  trace::InstructionId opener;
  trace::InstructionId closer; ///< None if it lasts to the end of the function.
  EndReason reason = EndReason::FunctionEnd;
  std::string clobbered; ///< The register that was overwritten, as the code names it.
  std::optional<Bytes> bytes;
};

struct VariableRanges {
  trace::VariableId variable;
  std::vector<Range> ranges;
};

/// Empty until the state has LLVM's history. Where byte offsets are known, a range that covers no
/// bytes is dropped, and neighbours with one location are joined.
std::vector<VariableRanges> variableRanges(const replay::Timeline &timeline,
                                           const replay::State &state);

std::vector<Range> rangesOf(const replay::Timeline &timeline, const replay::State &state,
                            trace::VariableId variable);

/// "parameter, line 4", or for an inlined copy "in report, inlined at line 12".
std::string originOf(const trace::FunctionTrace &function, const trace::Variable &variable);

/// Where each instruction lies, by id; those in a bundle share the bundle's bytes.
std::unordered_map<trace::InstructionId, Bytes> instructionBytes(const replay::Timeline &timeline,
                                                                 const replay::State &state);

std::string_view nameOf(EndReason reason);
/// "[0x6, 0xd)"
std::string spell(Bytes bytes);
std::string spell(const trace::Fragment &fragment);
/// A few words, as in "call clobbers $eax".
std::string briefEnd(const Range &range);
/// A sentence or two on where the variable is and why that ends.
std::string explain(const replay::Timeline &timeline, const replay::State &state,
                    const Range &range);

} // namespace cglens::analysis
