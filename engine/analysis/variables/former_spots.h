// Finds a spot in the code as it was before a pass.
//
// An instruction that was there already stands for itself. A new one goes by what it was cloned or
// selected from, or by the one erased instruction of its block with its source location, or else by
// its nearest older neighbour.
#pragma once

#include "engine/analysis/variables/availability.h"
#include <array>
#include <map>

namespace cglens::analysis {

class FormerSpots {
public:
  FormerSpots(const LinearCode &before, const LinearCode &after);

  Spot operator()(Spot spot) const;

  /// Where the instruction was, or what it was made from. Nowhere for one that is wholly new.
  Position ancestorOf(Position at) const;

private:
  std::optional<std::uint32_t> formerBlock(std::uint32_t block) const;
  void fill(std::uint32_t block);

  const LinearCode &before_;
  const LinearCode &after_;
  /// What the pass erased, by block and source location. Nowhere if there are several.
  std::map<std::array<std::uint32_t, 4>, Position> erased_;
  std::vector<Spot> spots_;
  std::vector<std::optional<std::pair<Spot, Spot>>> ends_; ///< Of each block.
};

} // namespace cglens::analysis
