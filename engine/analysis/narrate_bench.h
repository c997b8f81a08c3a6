// The words for the workbench's steps.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

/// What the utility does, as an order: "Split the edge".
std::string_view titleOf(trace::Utility utility);
/// One sentence for each way in which the run departs from LLVM's own.
std::string describe(const trace::Experiment &experiment);

Narration narrate(const replay::Cursor &cursor, const trace::event::BenchEdit &edit);
Narration narrate(const replay::Cursor &cursor, const trace::event::LoadScan &scan);

} // namespace cglens::analysis
