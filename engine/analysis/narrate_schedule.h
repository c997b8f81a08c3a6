// Words for the steps of a scheduler.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

using replay::Cursor;

Narration narrate(const Cursor &cursor, const trace::event::SchedBuild &);
Narration narrate(const Cursor &cursor, const trace::event::SchedPick &pick);
Narration narrate(const Cursor &cursor, const trace::event::SchedBacktrack &backtrack);
Narration narrate(const Cursor &cursor, const trace::event::SchedMove &move);
Narration narrate(const Cursor &cursor, const trace::event::SchedClone &clone);
Narration narrate(const Cursor &cursor, const trace::event::SchedUnfold &unfold);
Narration narrate(const Cursor &cursor, const trace::event::SchedCopy &copy);
Narration narrate(const Cursor &cursor, const trace::event::SchedRegion &region);

} // namespace cglens::analysis
