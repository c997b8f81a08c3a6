// Finding and applying the one splice that turns a list into another.
#pragma once

#include "engine/trace/code.h"

#include <algorithm>

namespace cglens::trace {

/// Absent when the lists are equal.
template <class T>
std::optional<Splice<T>> spliceBetween(const std::vector<T> &from, const std::vector<T> &to) {
  const auto [fromHead, toHead] = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
  if (fromHead == from.end() && toHead == to.end())
    return std::nullopt;
  const auto [fromTail, toTail] = std::mismatch(from.rbegin(), std::make_reverse_iterator(fromHead),
                                                to.rbegin(), std::make_reverse_iterator(toHead));
  return Splice<T>{static_cast<std::uint32_t>(fromHead - from.begin()),
                   static_cast<std::uint32_t>(fromTail.base() - fromHead),
                   {toHead, toTail.base()}};
}

template <class T> void applySplice(std::vector<T> &list, const Splice<T> &splice) {
  const auto at = list.begin() + splice.at;
  list.insert(list.erase(at, at + splice.removed), splice.inserted.begin(), splice.inserted.end());
}

} // namespace cglens::trace
