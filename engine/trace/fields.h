// How a plain struct takes part in the trace: it lists its fields, in order, once.
//
// A struct is stored as an array of those fields. A field may only be appended, and must have a
// default: an older file then reads with the default, and an older reader skips the newcomer.
#pragma once

#include <tuple>

#define CGLENS_FIELDS(Type, ...)                                                                   \
  auto fields() { return std::tie(__VA_ARGS__); }                                                  \
  auto fields() const { return std::tie(__VA_ARGS__); }                                            \
  bool operator==(const Type &) const = default

namespace cglens::trace {

template <class T>
concept HasFields = requires(T value) { value.fields(); };

/// An enum is stored as its number. It ends in `Last`, which lets the reader refuse any other.
template <class T>
concept BoundedEnum = requires { T::Last; };

} // namespace cglens::trace
