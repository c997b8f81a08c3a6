// How a debug value reaches a spill slot: by its frame index, or once the frame is laid out by a
// register and an offset, which are those of the slot's own spills and reloads.
#pragma once

#include "engine/analysis/flow/locations.h"

namespace cglens::analysis::flow {

/// The spill slot that a debug value's operand leads to, if any.
std::optional<std::int64_t> slotOf(const trace::Instruction &value, std::size_t operand,
                                   const Locations &locations);

/// Its expression, less the steps that only lead to a spill slot or to an entry value. Two debug
/// values with the same one say the same if their places hold the same values.
std::vector<std::uint64_t> withoutRoutes(const trace::Instruction &value,
                                         const Locations &locations);

} // namespace cglens::analysis::flow
