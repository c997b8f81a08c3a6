// A SelectionDAG node as the trace holds it, less what needs ids.
#pragma once

#include "engine/record/shadow/fingerprint.h"
#include "engine/record/shadow/slots.h"
#include "engine/trace/selection/dag.h"

#include <llvm/CodeGen/SelectionDAG.h>

namespace cglens::record {

/// Of all that `describeNode` shows.
Fingerprint fingerprint(const llvm::SDNode &node);

void describeNode(trace::Node &result, const llvm::SDNode &node, const llvm::SelectionDAG &dag,
                  Slots &slots);

} // namespace cglens::record
