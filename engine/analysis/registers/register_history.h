// The steps of coalescing and allocation that are about one register.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/replay/history.h"

namespace cglens::analysis {

std::vector<replay::Happening> historyOf(const replay::Timeline &timeline, Value value);

} // namespace cglens::analysis
