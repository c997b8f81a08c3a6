// The frequencies behind sinking, hoisting and the placement of blocks.
//
// The frequencies are those that LLVM gave the pass. Which of them it compared is inferred.
#pragma once

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {

/// Runs in one call. A block that has been put on an edge since LLVM's last estimate has the
/// edge's.
std::optional<double> frequencyOf(const replay::State &state, const FlowGraph &flow,
                                  trace::BlockId block);

/// "once in a call", "0.25 times in a call".
std::string timesInACall(double frequency);

/// A sentence, if the step sinks or hoists the instruction.
std::string frequenciesOfMove(const replay::Cursor &cursor, trace::InstructionId id);
/// Adds that sentence to an edit's, with the other blocks that the instruction could have gone to.
void addMove(Narration &told, const replay::Cursor &cursor);

/// The edge by which the block follows the one before it in the layout, against its rivals. Empty
/// if there is no such edge, or no frequency.
std::string placementOf(const replay::Cursor &cursor, const FlowGraph &flow, trace::BlockId block);
/// Adds that for each block which a step of block placement puts in its final place.
void addPlacements(Narration &told, const replay::Cursor &cursor);

} // namespace cglens::analysis
