// The outcome of a rewrite, row by row: its new blocks, moved edges, PHIs, live-ins and numbers.
#pragma once

#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {

std::vector<Detail> rewriteDetails(const replay::Cursor &cursor);

} // namespace cglens::analysis
