// Words for the primitive edits of blocks and edges.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

Narration narrate(const replay::Cursor &cursor, const trace::event::BlockCreate &create);
Narration narrate(const replay::Cursor &cursor, const trace::event::BlockSplit &split);
Narration narrate(const replay::Cursor &cursor, const trace::event::BlockMerge &merge);
Narration narrate(const replay::Cursor &cursor, const trace::event::BlockDuplicate &copy);
Narration narrate(const replay::Cursor &cursor, const trace::event::BlockMove &);
Narration narrate(const replay::Cursor &cursor, const trace::event::BlockErase &erase);
Narration narrate(const replay::Cursor &cursor, const trace::event::EdgeAdd &edge);
Narration narrate(const replay::Cursor &cursor, const trace::event::EdgeRemove &edge);
Narration narrate(const replay::Cursor &cursor, const trace::event::EdgeRedirect &edge);
Narration narrate(const replay::Cursor &cursor, const trace::event::EdgeTransfer &transfer);

} // namespace cglens::analysis
