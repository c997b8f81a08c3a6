// The first step whose difference lasts into the assembly.
//
// Two runs often differ early in ways that come to nothing, such as a flag or an order that a later
// pass undoes. So this starts from the instructions in which the two assemblies differ, gathers
// those that they were made from, and goes back pass by pass for as long as one of those still
// differs. What an instruction was made from is partly inferred, so the answer is too.
#pragma once

#include "engine/analysis/compare/comparison.h"

namespace cglens::analysis {

/// Absent if either has no assembly, or both have the same.
std::optional<Difference> firstLastingDifference(const std::shared_ptr<const replay::Timeline> &a,
                                                 const std::shared_ptr<const replay::Timeline> &b);

} // namespace cglens::analysis
