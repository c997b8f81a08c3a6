// Whether a value before a pass and one after it are the same, with no code run.
//
// Two results are the same if one instruction gives both, or two that are alike and read the same.
// Two meetings are the same if, edge by edge, their inputs are; a pair that is met again on the way
// round a loop is taken to hold. So it matters by which path a value comes, and from which turn of
// a loop. Where a pass has reshaped the CFG, the edges do not match, and each origin after need
// only be one of the origins before.
//
// Garbage before may be anything after.
#pragma once

#include "engine/analysis/flow/correspondence.h"
#include "engine/analysis/flow/origins.h"

#include <unordered_set>

namespace cglens::analysis::flow {

/// Two values that arrive by the same path, and differ.
struct Mismatch {
  ValueId before = 0;
  ValueId after = 0;
};

struct ReadMismatch {
  const Read *before = nullptr; ///< Null for a value that only the later instruction reads,
  const Read *after = nullptr;  ///< and the other way round.
  Mismatch values;
  std::size_t lane = 0;
};

class Sameness {
public:
  /// With `followsReserved`, the reserved registers that an instruction reads count too. With
  /// `anyLane`, so does another part of the same result.
  struct Rules {
    bool followsReserved = false;
    bool anyLane = false;
  };

  Sameness(const Correspondence &code, Rules rules)
      : code_(code), rules_(rules), origins_{{{{code.before, false}, {code.after, false}},
                                              {{code.before, true}, {code.after, true}}}} {}

  std::optional<Mismatch> compare(ValueId before, ValueId after);
  /// Only that each origin of `after` is one of those of `before`.
  std::optional<Mismatch> compareOrigins(std::span<const ValueId> before, ValueId after);
  /// Role by role, or as sets if the two instructions are unlike.
  std::optional<ReadMismatch> compareReads(std::uint32_t former, std::uint32_t item);
  /// For an instruction that does the work of all of `formers`, each on its own paths.
  bool readsAsAny(std::span<const std::uint32_t> formers, std::uint32_t item);
  /// Some operands have changed places, among those that `allowed` has a bit for.
  bool isPermuted(std::uint32_t former, std::uint32_t item, std::uint32_t allowed);
  /// The same, as the target allows.
  bool isCommuted(std::uint32_t former, std::uint32_t item) {
    return isPermuted(former, item,
                      code_.before.instruction(former).behaviour.commutable |
                          code_.after.instruction(item).behaviour.commutable);
  }

  /// Where a new or rewritten instruction gives what another gave, the two are taken for the same,
  /// and noted here: the item after, and the value before.
  const std::map<std::uint32_t, ValueId> &replacements() const { return replacements_; }

private:
  enum class Match : std::uint8_t { Same, Replaced, Different };
  using Pairs = std::vector<std::pair<const Read *, const Read *>>;

  bool isPlainlySame(ValueId before, ValueId after) const;
  std::optional<Mismatch> followPaths(ValueId before, ValueId after);
  /// False if the two are not of a kind that can be taken apart.
  bool expand(Mismatch pair, std::vector<Mismatch> &work) const;
  bool lookThrough(Mismatch &pair) const;
  Match match(Mismatch pair);
  /// Of two origins.
  bool isAlike(Mismatch pair);
  bool isAmong(ValueId origin, const std::vector<ValueId> &were);
  void withdraw(std::size_t kept);
  bool haveSameRole(const Node &before, const Node &after) const;
  bool isReplacement(ValueId before, std::uint32_t item) const;

  bool counts(const ValueGraph &graph, std::uint32_t item, const Read &read) const;
  Pairs pairReads(std::uint32_t former, std::uint32_t item) const;
  std::optional<ReadMismatch> compare(const Read &before, const Read &after);
  std::optional<ReadMismatch> compareAsSets(std::uint32_t former, std::uint32_t item);

  const Correspondence &code_;
  Rules rules_;
  std::array<std::pair<OriginSets, OriginSets>, 2> origins_; ///< The second through the frame.
  std::unordered_set<std::uint64_t> proven_;                 ///< Pairs of roots.
  std::vector<std::uint64_t> assumed_; ///< Those of them that rest on a proof under way.
  std::unordered_map<std::uint64_t, std::optional<Mismatch>> answers_;
  std::map<std::uint32_t, ValueId> replacements_;
  unsigned depth_ = 0; ///< Of look-alikes within look-alikes.
};

} // namespace cglens::analysis::flow
