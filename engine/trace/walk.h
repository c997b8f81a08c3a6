// Visits what an event holds by its type, wherever in the event it lies.
//
// Validation, JSON, breakpoints and a lesson's answers all come from this, so a new field needs no
// code of its own in any of them: a BlockId is checked and named as every BlockId is.
#pragma once

#include "engine/trace/step.h"

namespace cglens::trace {

template <class T, template <class...> class Template> inline constexpr bool IsA = false;
template <template <class...> class Template, class... Argument>
inline constexpr bool IsA<Template<Argument...>, Template> = true;

template <class T>
concept Variant = IsA<T, std::variant> || std::is_same_v<T, Event>;

/// Calls `visit(part, roles)` on the outermost parts for which `Wants<Part>` holds. The roles of a
/// field are also those of all that is inside it.
template <template <class> class Wants, class T, class Visit>
void walk(const T &value, Visit &&visit, Roles roles = 0) {
  if constexpr (Wants<T>::value) {
    visit(value, roles);
  } else if constexpr (HasFields<T>) {
    forEachField(value, [&](const auto &one) { walk<Wants>(one.value, visit, roles | one.roles); });
  } else if constexpr (IsA<T, std::vector>) {
    for (const auto &element : value)
      walk<Wants>(element, visit, roles);
  } else if constexpr (IsA<T, std::optional> || IsA<T, Boxed>) {
    if (value)
      walk<Wants>(*value, visit, roles);
  } else if constexpr (Variant<T>) {
    visitHeld([&](const auto &held) { walk<Wants>(held, visit, roles); }, value);
  } else {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string> ||
                      std::is_same_v<T, Name> || IsA<T, Id> || IsA<T, Number>,
                  "the walk cannot look inside this type");
  }
}

/// Every id, unit and register. A visitor of these that lacks an overload does not compile.
template <class T> using Reference = std::bool_constant<IsA<T, Id> || IsA<T, Number>>;

template <class Wanted> struct Only {
  template <class T> using Type = std::is_same<T, Wanted>;
};

/// Each T in the event that has any of `roles`, or with none given each that was not merely
/// weighed. The types that it is compiled for are listed in walk.cpp.
template <class T> std::vector<T> partsOf(const Event &event, unsigned roles = 0);

} // namespace cglens::trace
