// Phrases about the blocks and instructions that a step changed, for sentences to be built from.
#pragma once

#include "engine/analysis/narration/wording.h"
#include "engine/replay/cursor.h"

namespace cglens::analysis {

/// An erased block goes by the name that it last had, which another may have taken since.
std::string nameOf(const replay::Cursor &cursor, trace::BlockId block);
/// "bb.0 → bb.2"
std::string nameOf(const replay::Cursor &cursor, replay::Edge edge);
/// "bb.2 (62.5%)"
std::string withProbability(const replay::Cursor &cursor, trace::BlockId from, trace::BlockId to);
std::vector<std::string> changedBlocks(const replay::Cursor &cursor, replay::Change wanted);
/// "3 → 5 blocks"
std::string blockCounts(const replay::Cursor &cursor);

/// The opcodes of the instructions that the step changed in this way, in the order of their ids.
std::vector<std::string> changedOpcodes(const replay::Cursor &cursor, replay::Change wanted);
/// Names instructions of up to `most` opcodes, and counts those of more.
std::string some(const std::vector<std::string> &opcodes, std::size_t most = 2);
/// "adds COPY", "erases PHI ×2"
std::vector<std::string> instructionClauses(const replay::Cursor &cursor,
                                            std::string_view verbEnding = "s");
/// "%v" or "%14": what the instruction defines first. Its opcode if that is nothing.
std::string resultOf(const replay::Cursor &cursor, trace::InstructionId id);
/// For each PHI whose inputs the step changed, how: "%v takes from bb.3 in place of bb.0".
std::vector<std::string> phiClauses(const replay::Cursor &cursor);

template <class Replace>
std::string replacementOf(const replay::Cursor &cursor, const Replace &step) {
  return step.unnamed ? resultOf(cursor, step.unnamed) : step.replacement;
}

/// "t7 add", or what a constant or register spells.
std::string nameOf(const replay::Cursor &cursor, const trace::Node &node);

} // namespace cglens::analysis
