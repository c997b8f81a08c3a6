// What the readers of IR and of machine code share.
#pragma once

#include "engine/input/text.h"

#include <optional>

namespace cglens::logs {

using input::contains;
using input::Nowhere;
using input::takePrefix;
using input::takeUntil;
using input::trimmed;

inline bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

template <class T> std::optional<T> numberAt(std::string_view text, int base = 10) {
  T value{};
  return std::from_chars(text.data(), text.data() + text.size(), value, base).ec == std::errc()
             ? std::optional(value)
             : std::nullopt;
}

/// Of the name at the start of the text, with its quotes if it has them.
inline std::size_t lengthOfName(std::string_view text) {
  if (text.starts_with('"'))
    return std::min(text.find('"', 1), text.size() - 1) + 1;
  return static_cast<std::size_t>(
      std::ranges::find_if_not(text,
                               [](char letter) {
                                 return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                                        contains("-$._", {&letter, 1});
                               }) -
      text.begin());
}

/// Without its quotes, and with each \XX as its byte.
std::string unquoted(std::string_view name);

/// The first place of `part` that lies outside quotes.
std::size_t findUnquoted(std::string_view text, std::string_view part);

/// LLVM numbers metadata and groups of attributes afresh for each dump, so "!12" becomes "!_" and
/// "#3" becomes "#_". What follows `location`, as in "!dbg !7", is taken out with it.
std::string withoutPassingNumbers(std::string_view text, std::string_view location);

} // namespace cglens::logs
