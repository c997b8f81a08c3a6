// What a thing came from, back to the IR, and what became of it, on to the assembly.
//
// Selection, cloning and folding say what they make from what. Elsewhere an instruction is taken to
// replace one that its pass erased from its block, with the same result; that is marked inferred.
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
