// Finds a spot in the code as it was before a pass.
//
// An instruction that was there already stands for itself. A new one goes by what it was cloned or
// selected from, or else by its nearest older neighbour.
#pragma once

#include "engine/analysis/variables/availability.h"

namespace cglens::analysis {

class FormerSpots {
public:
  FormerSpots(const LinearCode &before, const LinearCode &after);

  Spot operator()(Spot spot) const;

private:
  Position ancestorOf(Position at) const;
  std::optional<std::uint32_t> formerBlock(std::uint32_t block) const;
  void fill(std::uint32_t block);

  const LinearCode &before_;
  const LinearCode &after_;
  std::vector<Spot> spots_;
  std::vector<std::optional<std::pair<Spot, Spot>>> ends_; ///< Of each block.
};

} // namespace cglens::analysis
