// Taking text apart, for the readers of this layer and of logs.
#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>

namespace cglens::input {

inline constexpr auto Nowhere = std::string_view::npos;

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view Space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(Space), text.size()));
  return text.substr(0, text.find_last_not_of(Space) + 1);
}

/// Removes all up to `mark`, and the mark. Gives what was before it.
inline std::string_view takeUntil(std::string_view &text, std::string_view mark) {
  const std::string_view before = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(before.size() + mark.size(), text.size()));
  return before;
}

inline bool takePrefix(std::string_view &text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != Nowhere;
}

inline std::string fromHex(std::string_view digits) {
  std::string bytes;
  for (unsigned byte = 0; digits.size() >= 2; digits.remove_prefix(2)) {
    const std::string_view pair = digits.substr(0, 2);
    std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

} // namespace cglens::input
