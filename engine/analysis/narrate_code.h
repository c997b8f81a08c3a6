// Words for a whole pass, and for an edit of instructions that has no name of its own.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

using replay::Cursor;

Narration narrate(const Cursor &cursor, const trace::event::Input &);
Narration narrate(const Cursor &cursor, const trace::event::Pass &);
Narration narrate(const Cursor &cursor, const trace::event::Crash &crash);
Narration narrate(const Cursor &cursor, const trace::event::CodeEdit &);
Narration narrate(const Cursor &cursor, const trace::event::DebugHistory &history);

} // namespace cglens::analysis
