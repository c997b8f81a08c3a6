// The line that each of a function's instructions came from, in one file.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct SourceLines {
  std::string file;                 ///< Empty for the text of IR or MIR that was the input.
  std::vector<std::uint32_t> lines; ///< By the instruction's id. 0 for none.
  std::uint32_t start = 0;          ///< Where the function begins, if that is known.

  std::uint32_t of(trace::InstructionId id) const {
    return id.index() < lines.size() ? lines[id.index()] : 0;
  }
};

/// In the function's own file, by its debug info or its LineTable. What is inlined from another
/// file has the line of the call. There is no file if the function has neither.
SourceLines debugLinesOf(const replay::Timeline &timeline);
std::uint32_t lineIn(const std::string &file, trace::Location location,
                     const trace::FunctionTrace &function);

/// In the input's own text. These are inferred: the function's lines are paired in order with its
/// first instructions, and there are none unless every opcode agrees.
SourceLines inputLinesOf(const replay::Timeline &timeline, std::string_view text);

/// A sentence, for a function that has no lines by debug info: what -g would add, and why cglens
/// could not do without.
std::string whyNoLines(const replay::Timeline &timeline);

} // namespace cglens::analysis
