// Why there is no DAG or no scheduling graph at a step, and how to get one.
#pragma once

#include "engine/replay/timeline.h"

#include <string>

namespace cglens::analysis {

std::string whyNoDag(const replay::Timeline &timeline);
std::string whyNoRegion(const replay::Timeline &timeline);

} // namespace cglens::analysis
