// "Why not?": each time that the combiner came to a node and left it as it was.
//
// LLVM gives no reason. These are the facts that its rules most often ask about.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Refusal {
  replay::StepIndex step = 0; ///< The DAG was as this step leaves it.
  std::string round;          ///< "before legalisation"
  std::uint32_t uses = 0;
  std::vector<std::string> flags;
  std::string type; ///< The one that legality goes by. Empty if the target has no table for it.
  /// What the target's table says of the operation on that type: "legal", "expand" and so on, or
  /// "illegal-type".
  std::string legality;

  /// "1 use, nsw; add on i32 is legal"
  std::string facts;
};

std::vector<Refusal> refusalsOf(const replay::Timeline &timeline, trace::NodeId id);

} // namespace cglens::analysis
