// Glues loads from nearby addresses together, to the same effect as LLVM.
//
// The result depends on the order of two lists of LLVM's: that of all nodes, and that of each
// chain's uses. Gluing a load moves it to the front of the second, which later searches then see.
#pragma once

#include "engine/lab/scheduling/working_dag.h"

namespace cglens::lab {

/// Changes the nodes of `dag`, and says which it glued.
std::vector<trace::event::SchedCluster> clusterLoads(WorkingDag &dag);

} // namespace cglens::lab
