// std::stable_sort, which clang 22 cannot build from libstdc++ 12 without a warning.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

namespace cglens {

template <class T, class Compare, class Key>
void stableSort(std::vector<T> &items, Compare, Key key) {
  std::multimap<std::remove_cvref_t<std::invoke_result_t<Key, const T &>>, T, Compare> sorted;
  for (T &item : items) {
    auto own = std::invoke(key, std::as_const(item));
    sorted.emplace(std::move(own), std::move(item));
  }
  items.clear();
  for (auto &[own, item] : sorted)
    items.push_back(std::move(item));
}

} // namespace cglens
