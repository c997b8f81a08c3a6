// The sentences of the allocation lab.
#pragma once

#include "engine/analysis/narration/narration.h"
#include "engine/lab/registers/move.h"

#include <functional>

namespace cglens::lab {

enum class Method : std::uint8_t { ByHand, ChaitinBriggs, LinearScan };

std::string_view titleOf(Method method);

/// What the view calls things.
struct Naming {
  std::function<std::string(trace::VirtualRegister)> range;
  std::function<std::string(trace::PhysicalRegister)> physical;
  std::function<std::string(trace::InstructionId)> instruction;
};

/// `after` has the move made.
analysis::Narration narrate(const Move &move, Method method, const Colouring &after,
                            const Naming &names);
std::string explain(const Clash &clash, std::size_t range, Colour colour,
                    const InterferenceGraph &graph, const Naming &names);
/// With a decimal only where it matters.
std::string spellCost(double cost);

} // namespace cglens::lab
