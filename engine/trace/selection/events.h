// The steps that build, combine, legalise and select a SelectionDAG.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

namespace cglens::trace::event {

enum class Phase : std::uint8_t {
  Build,
  Combine,
  LegalizeTypes,
  LegalizeVectors,
  Legalize,
  Select,
  Last = Select
};

/// Closes the rewrites of one phase.
struct DagPhase {
  CGLENS_KIND(Dag, "dag.phase");
  Phase phase = Phase::Build;
  CGLENS_FIELDS(DagPhase, phase);
};

/// The uses of one node go to another, or the node is turned into another in place.
struct DagRewrite {
  CGLENS_KIND(Dag, "dag.rewrite");
  NodeId replaced;
  NodeId replacement; ///< None if no node takes its place.
  CGLENS_DESCRIBED(DagRewrite, field("replaced", replaced, role::Subject),
                   field("replacement", replacement, role::MayBeNone));
};

using OfSelection = std::variant<DagPhase, DagRewrite>;

} // namespace cglens::trace::event
