// What differs between two states of one function, by identity rather than by text.
#pragma once

#include "engine/replay/timeline.h"

#include <map>
#include <set>

namespace cglens::replay {

enum class Change : std::uint8_t { None, Added, Removed, Moved, Edited };

struct Edge {
  BlockId from;
  BlockId to;
  auto operator<=>(const Edge &) const = default;
};

struct Changes {
  /// An instruction that moved and was also edited counts as moved.
  std::map<InstructionId, Change> instructions;
  /// Edited stands for any change in a block's header, number or code.
  std::map<BlockId, Change> blocks;
  std::set<Edge> addedEdges;
  std::set<Edge> removedEdges;
  std::size_t renumbered = 0;
  bool liveInsChanged = false;
  bool probabilitiesChanged = false;

  Change of(InstructionId id) const;
  Change of(BlockId id) const;
};

/// Its cost follows the steps between the two states, not the size of the function.
Changes changesBetween(const Timeline &timeline, const State &before, const State &after);

} // namespace cglens::replay
