// Builds a set of flags from a table of conditions.
#pragma once

#include <initializer_list>
#include <type_traits>
#include <utility>

namespace cglens::record {

/// The union of the flags that are paired with true.
template <class Flag> auto flagsOf(std::initializer_list<std::pair<Flag, bool>> choices) {
  std::underlying_type_t<Flag> flags = 0;
  for (const auto &[flag, set] : choices)
    if (set)
      flags |= flag;
  return flags;
}

} // namespace cglens::record
