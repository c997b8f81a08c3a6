// Words for the steps that build and rewrite a SelectionDAG, and make units and instructions of it.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

using replay::Cursor;

Narration narrate(const Cursor &cursor, const trace::event::DagPhase &phase);
Narration narrate(const Cursor &cursor, const trace::event::DagRewrite &rewrite);
Narration narrate(const Cursor &cursor, const trace::event::SchedCluster &cluster);
Narration narrate(const Cursor &cursor, const trace::event::SchedPassive &);
Narration narrate(const Cursor &cursor, const trace::event::SchedGlue &glue);
Narration narrate(const Cursor &cursor, const trace::event::SchedEmit &emit);
Narration narrate(const Cursor &cursor, const trace::event::SchedDebugValue &value);

} // namespace cglens::analysis
