// LLVM's remarks on one function, and the code that each is about.
#pragma once

#include "engine/replay/timeline.h"

#include <set>

namespace cglens::analysis {

struct PlacedRemark {
  replay::StepIndex step = 0;
  const trace::event::Remark *remark = nullptr;
  std::vector<trace::InstructionId> code; ///< Of its block: at that step, and then at the end.
  /// Its block and, for a loop, the others that lie in no inner loop. A pipelined loop's kernel
  /// too.
  std::set<trace::BlockId> blocks;
  trace::BlockId heir; ///< The block that stands for its own at the end: that, or a kernel.

  /// "missed: Failed to pipeline loop"
  std::string text() const;
};

/// For Timeline::derived.
struct Remarks {
  explicit Remarks(const replay::Timeline &timeline);

  std::vector<PlacedRemark> all;
};

/// The steps of those that bear on why the instruction is there.
std::vector<replay::StepIndex> remarksOn(const replay::Timeline &timeline, trace::InstructionId id);

} // namespace cglens::analysis
