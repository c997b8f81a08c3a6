// What a thing came from, back to the IR, and what became of it, on to the assembly.
// See parentage.h for what is inferred.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/replay/history.h"

namespace cglens::analysis {

struct Lineage {
  std::vector<replay::Happening> before; ///< Earliest first.
  std::vector<replay::Happening> after;
  std::vector<std::string> assembly;
};

Lineage lineageOf(const replay::Timeline &timeline, trace::InstructionId id);
Lineage lineageOf(const replay::Timeline &timeline, trace::NodeId id);
Lineage lineageOf(const replay::Timeline &timeline, trace::BlockId id);
/// That of the instruction that first defines it. A physical register has none.
Lineage lineageOf(const replay::Timeline &timeline, Value value);

} // namespace cglens::analysis
