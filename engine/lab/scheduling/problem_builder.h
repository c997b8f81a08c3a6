// Works out the values, the held registers and the source order of a graph of units.
#pragma once

#include "engine/lab/scheduling/problem.h"
#include "engine/lab/scheduling/working_dag.h"
#include "engine/replay/timeline.h"

namespace cglens::lab {

/// What the units are made of. All of it must outlive the call.
struct UnitSource {
  const replay::Timeline &timeline;
  const replay::State &state;
  const trace::TargetAnswers &answers; ///< Empty for machine code, whose edges say all.
};

/// Where one call needs the result of another that no chain orders it with, this adds an artificial
/// edge between the two, since call sequences cannot overlap.
Problem buildProblem(std::vector<trace::Unit> units, const UnitSource &source);

} // namespace cglens::lab
