// Words for the steps of coalescing and register allocation.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

Narration narrate(const replay::Cursor &cursor, const trace::event::RegCoalesce &join);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegAssign &assign);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegEvict &evict);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegUnassign &unassign);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegSplit &split);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegSpill &spill);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegSpillAvoided &spill);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegRemat &remat);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegFold &fold);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegDeadDef &dead);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegShrink &shrink);
Narration narrate(const replay::Cursor &cursor, const trace::event::RegSeparate &separate);

/// As in JSON.
std::string_view nameOf(trace::event::Fate fate);

} // namespace cglens::analysis
