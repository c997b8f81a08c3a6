// Two assemblies, line against line.
//
// Lines are paired first by their text, less the numbers of labels. Those that are left over
// between two such pairs are then paired by mnemonic.
#pragma once

#include "engine/analysis/emission/assembly_listing.h"

namespace cglens::analysis {

/// Each side indexes its listing, and is absent for a line that only the other has.
struct LinePair {
  std::optional<std::size_t> a;
  std::optional<std::size_t> b;
  bool same = false;
};

/// Every line of both, in order.
std::vector<LinePair> pairLines(const AssemblyListing &a, const AssemblyListing &b);

} // namespace cglens::analysis
