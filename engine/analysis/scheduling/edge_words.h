// Why an edge of a scheduling graph is there, where its kind does not say.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::analysis {

/// The class that added it. Empty if it is one of LLVM's own, or that was not recorded.
std::string_view mutationOf(const trace::Region &region, const trace::Dependence &edge);

/// A sentence or two, for an edge that leads to `unit` in the cursor's region. May be empty.
std::string whyEdge(const replay::Cursor &cursor, const trace::Unit &unit,
                    const trace::Dependence &edge);

} // namespace cglens::analysis
