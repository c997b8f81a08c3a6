// The steps that made, changed, moved and erased one thing.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::replay {

struct Happening {
  StepIndex step = 0;
  std::string what;    ///< A few words, such as "split from bb.0".
  bool origin = false; ///< It says where the thing came from.
};

std::vector<Happening> historyOf(const Timeline &timeline, BlockId block);
std::vector<Happening> historyOf(const Timeline &timeline, InstructionId instruction);

std::vector<Happening> historyOf(const Timeline &timeline, NodeId node);
/// From a block's history: "split from bb.0 by finalize-isel".
std::string originOf(const Timeline &timeline, const std::vector<Happening> &history);

} // namespace cglens::replay
