// The names that the source gives to enumerators and fields, as JSON and the schema spell them.
#pragma once

#include "engine/trace/fields.h"

#include <array>
#include <string>
#include <utility>

namespace cglens::trace {

/// "readyCycle" with '_' gives "ready_cycle".
inline std::string lowerCased(std::string_view name, char joint) {
  std::string words;
  for (const char letter : name) {
    const bool capital = letter >= 'A' && letter <= 'Z';
    if (capital && !words.empty())
      words += joint;
    words += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return words;
}

namespace detail {

/// Both compilers end a function's signature in "... = scope::Name]".
constexpr std::string_view lastNameIn(std::string_view signature) {
  signature.remove_suffix(1);
  return signature.substr(signature.rfind(':') + 1);
}

template <auto Value> constexpr auto nameOfValue() { return lastNameIn(__PRETTY_FUNCTION__); }

} // namespace detail

/// Of a class that lies in a namespace and is no template.
template <class T> constexpr auto nameOfType() { return detail::lastNameIn(__PRETTY_FUNCTION__); }

/// Fate::KeptForRemat gives "kept-for-remat". Scripts rely on these, so an enumerator keeps its
/// name once it is released; the schema's test sees to that.
template <BoundedEnum Enum> std::string_view spelling(Enum value) {
  static const auto Names = []<std::size_t... Number>(std::index_sequence<Number...>) {
    return std::array{lowerCased(detail::nameOfValue<static_cast<Enum>(Number)>(), '-')...};
  }(std::make_index_sequence<static_cast<std::size_t>(Enum::Last) + 1>());
  return Names.at(static_cast<std::size_t>(value));
}

} // namespace cglens::trace
