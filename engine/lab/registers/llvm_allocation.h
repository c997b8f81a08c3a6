// What LLVM's own allocator made of a graph's ranges, to hold the lab's colourings against.
#pragma once

#include "engine/lab/registers/colouring.h"

namespace cglens::lab {

struct LlvmAllocation {
  LlvmAllocation(const InterferenceGraph &graph, const replay::Timeline &timeline);

  struct Fate {
    trace::PhysicalRegister reg; ///< 0 unless the range stayed whole.
    bool split = false;
    bool spilled = false; ///< Some part of it.
    bool avoided = false; ///< Some part is computed or loaded again, with no slot of its own.
  };

  std::vector<Fate> fates; ///< One for each range.
  /// Its stores and reloads are counted as LLVM's `regalloc` remark counts them, folded ones too.
  SpillScore score;
};

} // namespace cglens::lab
