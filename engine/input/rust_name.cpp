#include "engine/input/rust_name.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

namespace cglens::input {

namespace {

/// What stands between two dollar signs; 0 if it is no escape of an ASCII character.
char signOf(std::string_view code) {
  constexpr std::array<std::string_view, 8> Codes{"SP", "BP", "RF", "LT", "GT", "LP", "RP", "C"};
  if (const auto *known = std::ranges::find(Codes, code); known != Codes.end())
    return "@*&<>(),"[known - Codes.begin()];
  char sign = 0;
  if (code.starts_with('u'))
    std::from_chars(code.begin() + 1, code.end(), sign, 16);
  return sign;
}

} // namespace

std::string tidyRustName(std::string demangled) {
  constexpr std::string_view Mark = "::h";
  constexpr std::size_t Digits = 16;
  const std::size_t hash = demangled.rfind(Mark);
  if (hash == std::string_view::npos || demangled.size() != hash + Mark.size() + Digits ||
      demangled.find_first_not_of("0123456789abcdef", hash + Mark.size()) != std::string_view::npos)
    return demangled;
  std::string name;
  for (std::string_view rest(demangled.data(), hash); !rest.empty();) {
    const std::size_t end = rest.starts_with('$') ? rest.find('$', 1) : std::string_view::npos;
    std::size_t used = 1;
    if (const char sign = end != std::string_view::npos ? signOf(rest.substr(1, end - 1)) : '\0';
        sign != 0) {
      name += sign;
      used = end + 1;
    } else if (rest.starts_with("..")) {
      name += "::";
      used = 2;
    } else if (!rest.starts_with("_$") || !(name.empty() || name.ends_with("::"))) {
      name += rest.front();
    }
    rest.remove_prefix(used);
  }
  return name;
}

} // namespace cglens::input
