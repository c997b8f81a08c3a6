// Words for whole rewrites of the CFG, and for the findings that lead to one or prevent it.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

Narration narrate(const replay::Cursor &cursor, const trace::event::Rewrite &rewrite);
Narration narrate(const replay::Cursor &cursor, const trace::event::EdgeSplit &split);
Narration narrate(const replay::Cursor &cursor, const trace::event::EdgeRefusal &refusal);
Narration narrate(const replay::Cursor &cursor, const trace::event::BranchTooFar &far);
Narration narrate(const replay::Cursor &cursor, const trace::event::WaitInsert &wait);

/// As in JSON.
std::string_view nameOf(trace::event::Refusal cause);
/// "vmcnt(1) and expcnt(0)"
std::string spell(const std::vector<trace::event::WaitCount> &counts);

} // namespace cglens::analysis
