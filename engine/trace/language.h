// The kinds of input.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cglens::trace {

enum class Language : std::uint8_t {
  Ir,
  Bitcode,
  Mir,
  C,
  Cxx,
  Other,
  ObjectiveC,
  ObjectiveCxx,
  OpenCl,
  OpenClCxx,
  Cuda,
  Hip,
  Log, ///< What some compiler printed between its passes.
  Last = Log,
  Fallback = Other
};

/// By the extension, in either case. A last ".gz" or ".txt" does not count.
std::optional<Language> namedLanguage(std::string_view path);
/// Bitcode is known by its contents instead, and passes for IR here.
inline Language languageByName(std::string_view path) {
  return namedLanguage(path).value_or(Language::Ir);
}

/// As clang's -x has it. Empty for a language that clang is not asked to compile.
std::string_view clangNameOf(Language language);
/// Takes the names of headers and of preprocessed files too.
std::optional<Language> languageOfClang(std::string_view name);

inline bool usesClang(Language language) { return !clangNameOf(language).empty(); }

} // namespace cglens::trace
