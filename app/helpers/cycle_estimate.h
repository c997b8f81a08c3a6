// What llvm-mca makes of the final code of one DAG.
#pragma once

#include "engine/replay/timeline.h"

#include <QString>

namespace cglens::app {

struct CycleEstimate {
  std::optional<int> cycles; ///< For one pass through the instructions.
  QString obstacle;          ///< Why there are none.
  QByteArray assembly;
};

/// Covers the blocks that hold any instruction emitted from the region's DAG when the run ends.
CycleEstimate estimateCycles(const replay::Timeline &timeline, trace::RegionId region);

} // namespace cglens::app
