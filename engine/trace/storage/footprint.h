// What a reader is charged for a record, worked out before it is written. See allowance.h.
#pragma once

#include "engine/trace/walk.h"

namespace cglens::trace {

/// The bytes of the lists and texts that `value` holds, beyond its own size.
template <class T> std::size_t heapOf(const T &value) {
  std::size_t bytes = 0;
  if constexpr (std::is_trivially_destructible_v<T>) {
    return 0;
  } else if constexpr (HasFields<T>) {
    std::apply([&](const auto &...field) { ((bytes += heapOf(field)), ...); }, value.fields());
  } else if constexpr (IsA<T, std::optional>) {
    bytes = value ? heapOf(*value) : 0;
  } else if constexpr (IsA<T, Boxed>) {
    bytes = value ? sizeof *value + heapOf(*value) : 0;
  } else if constexpr (std::is_same_v<T, Event>) {
    bytes = value.visit([](const auto &held) { return sizeof held + heapOf(held); });
  } else if constexpr (Variant<T>) {
    bytes = std::visit([](const auto &held) { return heapOf(held); }, value);
  } else {
    bytes = value.size() * sizeof(typename T::value_type);
    if constexpr (!std::is_trivially_destructible_v<typename T::value_type>)
      for (const auto &element : value)
        bytes += heapOf(element);
  }
  return bytes;
}

} // namespace cglens::trace
