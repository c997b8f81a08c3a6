// What allocation has cost a function: the spills, reloads and copies that are in its assembly.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Traffic {
  enum class Kind : std::uint8_t { Spill, Reload, Copy, Last = Copy };
  Kind kind = Kind::Copy;
  trace::InstructionId instruction;
  trace::BlockId block;
  float frequency = 0;
  std::string text;
  std::vector<std::string>
      names;          ///< Of the variables in its slot, or of the register that it saves.
  bool saves = false; ///< It belongs to the prologue or an epilogue.
};

/// For Timeline::derived. Spills and reloads are those of LLVM's assembly comments. A copy is a
/// move between two registers, other than from a reserved one such as zero or the stack pointer.
struct TrafficList {
  explicit TrafficList(const replay::Timeline &timeline);

  std::vector<Traffic> all; ///< The most frequent first.
};

} // namespace cglens::analysis
