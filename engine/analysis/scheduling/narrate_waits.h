// Words for the waits that a target puts in for operations that are still in flight.
#pragma once

#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {

/// "vmcnt(1) and expcnt(0)"
std::string spell(const std::vector<trace::event::WaitCount> &counts);

} // namespace cglens::analysis
