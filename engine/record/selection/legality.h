// What the target's tables say of a node's operation. Asking them changes nothing.
#pragma once

#include "engine/trace/selection/events.h"

#include <llvm/CodeGen/SelectionDAG.h>

namespace cglens::record {

/// All but the node's number and the moment.
trace::Visit describeVisit(const llvm::SDNode &node, const llvm::SelectionDAG &dag);

/// What the legaliser is doing if it rewrites this load or store itself. Unknown for other nodes.
trace::Action actionOnAccess(const llvm::SDNode &node, const llvm::SelectionDAG &dag);

/// Those of its results and then of its operands, each once, less chains and glue.
std::vector<std::string> typesOf(const llvm::SDNode &node);

} // namespace cglens::record
