// A rewrite of a DAG as two expressions: (udiv t2, 16) → (srl t2, 4).
//
// What both sides use goes by its name. The left side is spelled out down to those shared nodes,
// and the right side as far as it is new.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::analysis {

struct Expressions {
  std::string before;
  std::string after; ///< Empty if nothing takes the node's place.
};

Expressions expressionsOf(const replay::Cursor &cursor, const trace::event::DagRewrite &rewrite);

/// For a step that selects a node: that node, and then those below it whose work the instruction
/// does too. They need not be gone, as another user may still want one. Empty for any other step.
std::vector<trace::NodeId> coveredBy(const replay::Cursor &cursor);

} // namespace cglens::analysis
