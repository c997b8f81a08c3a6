// Words for what a pass changed besides blocks and instructions: see trace/property.h.
#pragma once

#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {

/// "sets the save point to bb.1", "adds 2 frame objects"
std::vector<std::string> propertyClauses(const replay::Cursor &cursor);

/// Each row, as it was and as it is. Unless `all`, those that only follow from an edit of the code
/// are left out.
std::vector<Detail> propertyDetails(const replay::Cursor &cursor, bool all);

} // namespace cglens::analysis
