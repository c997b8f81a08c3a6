#include "engine/trace/language.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace cglens::trace {
namespace {

struct LanguageNames {
  Language language;
  std::string_view forClang;
  std::string_view extensions; ///< Each is followed by a space.
};

constexpr std::array<LanguageNames, 10> AllLanguages{{
    {Language::Ir, "", ".ll .bc "},
    {Language::Mir, "", ".mir "},
    {Language::C, "c", ".c .i .h "},
    {Language::Cxx, "c++", ".cc .cp .cpp .cxx .c++ .ii .hh .hpp .hxx .h++ "},
    {Language::ObjectiveC, "objective-c", ".m .mi "},
    {Language::ObjectiveCxx, "objective-c++", ".mm .mii "},
    {Language::OpenCl, "cl", ".cl "},
    {Language::OpenClCxx, "clcpp", ".clcpp "},
    {Language::Cuda, "cuda", ".cu .cui .cuh "},
    {Language::Hip, "hip", ".hip .hipi "},
}};

std::string lowerExtension(const std::filesystem::path &path) {
  std::string extension = path.extension();
  for (char &letter : extension)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

} // namespace

std::optional<Language> namedLanguage(std::string_view path) {
  std::filesystem::path name(path);
  for (const char *wrapper : {".gz", ".txt"})
    if (lowerExtension(name) == wrapper)
      name.replace_extension();
  // For these three, compilers give the capital a meaning of its own.
  if (name.extension() == ".C" || name.extension() == ".H")
    return Language::Cxx;
  if (name.extension() == ".M")
    return Language::ObjectiveCxx;
  const std::string extension = lowerExtension(name);
  for (const LanguageNames &names : AllLanguages)
    if (!extension.empty() && names.extensions.find(extension + ' ') != std::string_view::npos)
      return names.language;
  return std::nullopt;
}

std::string_view clangNameOf(Language language) {
  const auto *names = std::ranges::find(AllLanguages, language, &LanguageNames::language);
  return names != AllLanguages.end() ? names->forClang : "";
}

std::optional<Language> languageOfClang(std::string_view name) {
  if (name == "cpp-output")
    return Language::C;
  for (const std::string_view form : {"-cpp-output", "-header"})
    name.remove_suffix(name.ends_with(form) ? form.size() : 0);
  const auto *names = std::ranges::find(AllLanguages, name, &LanguageNames::forClang);
  return !name.empty() && names != AllLanguages.end() ? std::optional(names->language)
                                                      : std::nullopt;
}

} // namespace cglens::trace
