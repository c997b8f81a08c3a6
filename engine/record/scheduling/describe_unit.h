// What the units of every scheduler have in common.
#pragma once

#include "engine/trace/step.h"

#include <llvm/CodeGen/ScheduleDAG.h>

namespace cglens::record {

inline trace::UnitNumber numberOf(const llvm::SUnit &unit) {
  return trace::UnitNumber(unit.NodeNum);
}

using SourceOfEdge = llvm::function_ref<trace::LatencySource(const llvm::SDep &)>;

/// Its number, latency, flags and edges.
trace::Unit describeUnit(const llvm::SUnit &unit, const llvm::TargetRegisterInfo *registers,
                         SourceOfEdge sourceOf);

std::vector<trace::UnitNumber> numbersOf(llvm::ArrayRef<llvm::SUnit *> units);

/// A cycle in which the pick before was issued is no stall, even if it had room for more.
void trimStall(trace::event::SchedPick &pick, unsigned firstFreeCycle);

/// Of the registers under any pressure, those nearest their limit.
template <class Limit, class Name>
std::optional<trace::Pressure> tightest(llvm::ArrayRef<unsigned> pressure, Limit limitOf,
                                        Name nameOf) {
  std::optional<unsigned> best;
  double share = 0;
  for (unsigned set = 0; set < pressure.size(); ++set)
    if (pressure[set] > 0 && limitOf(set) > 0 &&
        static_cast<double>(pressure[set]) / limitOf(set) > share) {
      share = static_cast<double>(pressure[set]) / limitOf(set);
      best = set;
    }
  return best ? std::optional(trace::Pressure{nameOf(*best), pressure[*best], limitOf(*best)})
              : std::nullopt;
}

} // namespace cglens::record
