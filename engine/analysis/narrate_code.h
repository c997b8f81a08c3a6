// Words for the steps that edit blocks and instructions.
#pragma once

#include "engine/analysis/narration.h"

namespace cglens::analysis {

using replay::Cursor;

Narration narrate(const Cursor &cursor, const trace::event::Input &);
Narration narrate(const Cursor &cursor, const trace::event::Pass &);
Narration narrate(const Cursor &cursor, const trace::event::Crash &crash);
Narration narrate(const Cursor &cursor, const trace::event::CodeEdit &);
Narration narrate(const Cursor &cursor, const trace::event::BlockCreate &create);
Narration narrate(const Cursor &cursor, const trace::event::BlockSplit &split);
Narration narrate(const Cursor &cursor, const trace::event::BlockMerge &merge);
Narration narrate(const Cursor &cursor, const trace::event::BlockMove &);
Narration narrate(const Cursor &cursor, const trace::event::BlockErase &erase);
Narration narrate(const Cursor &cursor, const trace::event::EdgeAdd &edge);
Narration narrate(const Cursor &cursor, const trace::event::EdgeRemove &edge);
Narration narrate(const Cursor &cursor, const trace::event::EdgeTransfer &transfer);
Narration narrate(const Cursor &cursor, const trace::event::DebugHistory &history);

/// The opcodes of the instructions that the step changed in this way, in the order of their ids.
std::vector<std::string> changedOpcodes(const Cursor &cursor, replay::Change change);

} // namespace cglens::analysis
