// The values that a debug value names, in one graph.
#pragma once

#include "engine/analysis/flow/value_graph.h"
#include "engine/analysis/variables/debug_outline.h"

namespace cglens::analysis::flow {

struct Named {
  struct Place {
    /// The lowest lane. There are several if a DBG_PHI has been copied, and none for a constant.
    std::vector<ValueId> values;
    Location location = Void; ///< Void for a reference, and for an entry value.
    std::uint32_t operand = 0;
  };
  /// Less what only says how to reach a spill slot or an entry value.
  std::vector<std::uint64_t> expression;
  std::vector<Place> places;
  bool unresolved = false; ///< A reference leads to nothing that is in the code.
};

class DebugReader {
public:
  DebugReader(const ValueGraph &graph, const DebugOutline &outline);

  /// Absent if the item is no debug value, or says that its variable has no location.
  std::optional<Named> read(std::uint32_t item) const;
  /// Another debug value takes over before any instruction runs.
  bool isSuperseded(std::uint32_t item) const;

private:
  void resolve(const trace::Operand &reference, Named::Place &place) const;

  const ValueGraph &graph_;
  const DebugOutline &outline_;
  std::unordered_multimap<std::uint32_t, std::uint32_t> numbered_;
};

} // namespace cglens::analysis::flow
