// The kinds of input.
#pragma once

#include <cstdint>
#include <string_view>

namespace cglens::trace {

enum class Language : std::uint8_t {
  Ir,
  Bitcode,
  Mir,
  C,
  Cxx,
  Other,
  Last = Other,
  Fallback = Other
};

/// Bitcode is known by its contents instead, and passes for IR here.
inline Language languageByName(std::string_view path) {
  if (path.ends_with(".mir") || path.ends_with(".MIR"))
    return Language::Mir;
  if (path.ends_with(".c") || path.ends_with(".i"))
    return Language::C;
  for (const std::string_view extension : {".cc", ".cpp", ".cxx", ".c++", ".C", ".ii"})
    if (path.ends_with(extension))
      return Language::Cxx;
  return Language::Ir;
}

inline bool usesClang(Language language) {
  return language == Language::C || language == Language::Cxx;
}

} // namespace cglens::trace
