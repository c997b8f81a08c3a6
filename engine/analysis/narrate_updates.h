// Words for what follows an edit of the CFG: branches, PHIs, live-ins, analyses and values.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

Narration narrate(const replay::Cursor &cursor, const trace::event::TerminatorUpdate &);
Narration narrate(const replay::Cursor &cursor, const trace::event::PhiUpdate &);
Narration narrate(const replay::Cursor &cursor, const trace::event::LiveInUpdate &);
Narration narrate(const replay::Cursor &cursor, const trace::event::ProbabilityUpdate &);
Narration narrate(const replay::Cursor &cursor, const trace::event::LivenessUpdate &update);
Narration narrate(const replay::Cursor &cursor, const trace::event::DominatorUpdate &update);
Narration narrate(const replay::Cursor &cursor, const trace::event::ValueReplace &replace);
Narration narrate(const replay::Cursor &cursor, const trace::event::PhiFold &fold);

} // namespace cglens::analysis
