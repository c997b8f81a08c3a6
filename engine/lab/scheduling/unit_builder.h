// Builds the units of a DAG and their edges, to the same effect as LLVM, and with its numbering.
//
// It reads only the DAG and the target's answers.
#pragma once

#include "engine/lab/scheduling/working_dag.h"
#include "engine/replay/names.h"

namespace cglens::lab {

/// `names` spells physical registers.
std::vector<trace::Unit> buildUnits(const WorkingDag &dag, const replay::Names &names);

} // namespace cglens::lab
