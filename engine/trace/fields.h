// How a plain struct takes part in the trace: it lists its fields, in order, once.
//
// A struct is stored as an array of those fields. A field may only be appended, and must have a
// default: an older file then reads with the default, and an older reader skips the newcomer.
//
// The same list, with the fields' types, tells what a step means. See walk.h.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>

/// For fields that go by their own names and have no roles.
#define CGLENS_FIELDS(Type, ...)                                                                   \
  static constexpr std::string_view TypeName = #Type;                                              \
  static constexpr std::string_view FieldNames = #__VA_ARGS__;                                     \
  auto fields() { return std::tie(__VA_ARGS__); }                                                  \
  auto fields() const { return std::tie(__VA_ARGS__); }                                            \
  bool operator==(const Type &) const = default

/// The same, with a call of `field` for each.
#define CGLENS_DESCRIBED(Type, ...)                                                                \
  static constexpr std::string_view TypeName = #Type;                                              \
  auto described() const { return std::tuple(__VA_ARGS__); }                                       \
  auto fields() { return ::cglens::trace::valuesOf(__VA_ARGS__); }                                 \
  auto fields() const { return ::cglens::trace::valuesOf(__VA_ARGS__); }                           \
  bool operator==(const Type &) const = default

namespace cglens::trace {

template <class T>
concept HasFields = requires(T value) { value.fields(); };

/// An enum is stored as its number, and ends in `Last`. If it also names a `Fallback`, a value that
/// a later version has added reads as that.
template <class T>
concept BoundedEnum = requires { T::Last; };

/// What a field means to its step, beyond what its type says.
using Roles = std::uint16_t;

namespace role {
enum : Roles {
  MayBeNone = 1, ///< An id may name nothing, and a text be empty. Both are null in JSON.
  Subject = 2,   ///< What the step is about: the answer to a lesson's "which is next?".
  EdgeStart = 4, ///< With EdgeEnd, the step is about an edge.
  EdgeEnd = 8,
  Site = 16,    ///< Where the step happens: a block to bring into sight, or a register to break on.
  IdsOnly = 32, ///< JSON has the ids, and no names.
  NotInJson = 64, ///< Or not in this form.
  Ahead = 128,    ///< A later step makes it, so it is only a number here, and cannot be looked up.
  Weighed = 256,  ///< LLVM looked at it on the way, and the step is not about it.
};
} // namespace role

template <class T> struct Field {
  std::string_view name; ///< JSON has it in snake case.
  T &value;
  Roles roles = 0;
};

template <class T> Field<T> field(std::string_view name, T &value, unsigned roles = 0) {
  return {name, value, static_cast<Roles>(roles)};
}

template <class... T> auto valuesOf(Field<T>... all) { return std::tie(all.value...); }

/// Calls `visit` with each Field, in order.
template <HasFields T, class Visit> void forEachField(const T &value, Visit &&visit) {
  if constexpr (requires { value.described(); }) {
    std::apply([&](const auto &...one) { (visit(one), ...); }, value.described());
  } else {
    [[maybe_unused]] auto nextName = [rest = T::FieldNames]() mutable {
      const std::string_view name = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(rest.size(), name.size() + std::string_view(", ").size()));
      return name;
    };
    std::apply([&](const auto &...one) { (visit(field(nextName(), one)), ...); }, value.fields());
  }
}

} // namespace cglens::trace
