// The steps of instruction selection that led to a node or an instruction, the latest first.
#pragma once

#include "engine/analysis/why/causes.h"

namespace cglens::analysis {

/// From the last rewrite by `last` that shaped the node, back to the building of its DAG.
std::vector<Cause> causesOf(const replay::Timeline &timeline, trace::NodeId id,
                            replay::StepIndex last);

/// For an instruction that a DAG, GlobalISel or FastISel made. Empty for any other.
std::vector<Cause> selectionOf(const replay::Timeline &timeline, trace::InstructionId id);

} // namespace cglens::analysis
