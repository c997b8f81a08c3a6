// The steps that build, combine, legalise and select a SelectionDAG.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"
#include "engine/trace/selection/legalization.h"

#include <optional>

namespace cglens::trace {

/// The combiner offered a node to its own rules and to the target's, and none took it.
struct Visit {
  enum Flag : std::uint16_t {
    Nuw = 1,
    Nsw = 2,
    Exact = 4,
    Disjoint = 8,
    Nneg = 16,
    Nnan = 32,
    Ninf = 64,
    Nsz = 128,
    Arcp = 256,
    Contract = 512,
    Afn = 1024,
    Reassoc = 2048
  };
  /// In `key`: the target's table has been asked about the type in memory.
  static constexpr std::uint8_t InMemory = 255;

  std::uint32_t node = 0;   ///< Its number within its DAG.
  std::uint32_t moment = 0; ///< How many rewrites the phase has made since the visit before.
  std::uint32_t uses = 0;   ///< Of its first result.
  /// What the target's table holds for the operation. Unknown for one that it has no entry for.
  Action action = Action::Unknown;
  std::uint8_t key =
      0; ///< The type that this is for: 0 is the result's, and n that of operand n-1.
  bool illegalType = false;
  std::uint16_t flags = 0;
  CGLENS_FIELDS(Visit, node, uses, action, key, moment, flags, illegalType);
};

/// A question that the table of patterns put to the target's code.
struct PatternCheck {
  enum class Kind : std::uint8_t { Subtarget, Node, Complex, Last = Complex };
  Kind kind = Kind::Subtarget;
  std::uint32_t number = 0; ///< TableGen's, within its kind. The names are not installed.
  bool passed = false;
  std::uint32_t node = 0; ///< Its number within its DAG, plus 1. 0 is the node being selected.
  /// A stack from within a complex pattern. A function has it once for each number.
  std::optional<std::uint32_t> stack;
  CGLENS_FIELDS(PatternCheck, number, kind, passed, node, stack);
};

/// Whose code made a rewrite.
enum class Agent : std::uint8_t {
  Unknown,
  Combiner,
  TargetCombiner,
  TypeLegalizer,
  VectorLegalizer,
  Legalizer,
  Table,          ///< Of patterns.
  Target,         ///< Its own selection code,
  TargetAndTable, ///< which may rewrite a node and hand the result to the table.
  Common,         ///< LLVM selects the node alike on every target.
  Last = Common,
  Fallback = Unknown
};

namespace event {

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
  std::vector<Visit> visits;
  CGLENS_DESCRIBED(DagPhase, field("phase", phase), field("visits", visits, role::NotInJson));
};

/// The uses of one node go to another, or the node is turned into another in place.
struct DagRewrite {
  CGLENS_KIND(Dag, "dag.rewrite");
  NodeId replaced;
  NodeId replacement; ///< None if no node takes its place.
  Agent agent = Agent::Unknown;
  /// The stack that made the replacement. By the time of the step's own, the rule has returned.
  std::optional<std::uint32_t> madeIn;
  std::vector<PatternCheck> checks;
  std::optional<Legalization> legalization;
  /// The legalisers of types and of vectors leave a node its users. These stand for it until the
  /// users have had their own turn.
  std::vector<NodeId> parts;
  CGLENS_DESCRIBED(DagRewrite, field("replaced", replaced, role::Subject),
                   field("replacement", replacement, role::MayBeNone), field("agent", agent),
                   field("madeIn", madeIn, role::NotInJson),
                   field("checks", checks, role::NotInJson),
                   field("legalization", legalization, role::NotInJson),
                   field("parts", parts, role::IdsOnly));
};

using OfSelection = std::variant<DagPhase, DagRewrite>;

} // namespace event
} // namespace cglens::trace
