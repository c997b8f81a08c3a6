#include "engine/input/source_file.h"

#include "engine/input/run_line.h"
#include "engine/input/text.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

namespace cglens::input {
namespace {

using trace::Language;

bool isBitcode(std::string_view text) {
  return text.starts_with("BC\xC0\xDE") || text.starts_with("\xDE\xC0\x17\x0B");
}

/// Where its line begins. In a file that is named as code, only the first line counts.
std::size_t findFence(std::string_view path, std::string_view text) {
  if (const std::string_view start = trimmed(text);
      start.starts_with("```") || start.starts_with("~~~"))
    return static_cast<std::size_t>(start.data() - text.data());
  const std::size_t later = text.find("\n```");
  return later == Nowhere || trace::namedLanguage(path) || isBitcode(text) ||
                 text.starts_with('/') || text.starts_with("#include")
             ? Nowhere
             : later + 1;
}

std::optional<Language> languageByFlags(const std::vector<std::string> &flags) {
  std::optional<Language> language;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag)
    if (flag->starts_with("-x"))
      if (const auto named = trace::languageOfClang(
              *flag == "-x" && flag + 1 != flags.end() ? flag[1] : flag->substr(2)))
        language = named;
  return language;
}

} // namespace

Source readSource(const std::string &path, std::string_view name) {
  constexpr unsigned Piece = 1U << 18U;
  FileStream file(path);
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown);
  bool tooLarge = !unknown && size > LargestInput;
  std::string text;
  while (!tooLarge && file.readInto(text, Piece))
    tooLarge = text.size() > LargestInput;
  if (tooLarge)
    throw Unreadable(
        fmt::format("{} is larger than the limit of {} MiB", file.name(), LargestInput >> 20U));
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw Unreadable(file.name() + " is saved as UTF-16; save it as UTF-8");
  Source source = sourceFrom(name.empty() ? path : name, std::move(text));
  source.unwrapped |= file.isPacked();
  return source;
}

Source sourceFrom(std::string_view path, std::string text) {
  if (text.starts_with("\xEF\xBB\xBF"))
    text.erase(0, 3);
  const std::size_t fence = findFence(path, text);
  if (fence == Nowhere)
    return {std::move(text)};
  std::string_view rest = std::string_view(text).substr(fence);
  const std::string_view opening = takeUntil(rest, "\n");
  const std::string_view mark = opening.substr(0, opening.find_first_not_of(opening.front()));
  Source source{std::string(std::ranges::count(text.substr(0, fence), '\n') + 1, '\n'), true,
                std::string(trimmed(opening.substr(mark.size())))};
  for (std::string_view line;
       !rest.empty() && !trimmed(line = takeUntil(rest, "\n")).starts_with(mark);)
    (source.text += line) += '\n';
  return source;
}

Language languageOf(std::string_view path, const Source &source,
                    const std::vector<std::string> &flags) {
  const std::string_view text = source.text;
  if (isBitcode(text))
    return Language::Bitcode;
  const std::optional<Language> named = trace::namedLanguage(path);
  if (named && !trace::usesClang(*named))
    return *named;
  for (const auto &known : {languageByFlags(flags), named, trace::languageOfClang(source.fenceName),
                            trace::namedLanguage("fence." + source.fenceName)})
    if (known)
      return *known;
  if (text.starts_with("---") || contains(text, "\n---"))
    return Language::Mir;
  // Clang's tests of IR have such a line too, and IR has no comment that begins with a slash.
  const bool likeC = trimmed(text).starts_with('/') && !runLinesOf(text, Tool::Clang).empty();
  return likeC || (!flags.empty() && flags.front() == "-cc1") ? Language::C : Language::Ir;
}

std::string_view producerOf(std::string_view text) {
  for (const std::string_view mark : {"clang version ", "rustc version "})
    if (const std::size_t at = text.rfind(mark); at != std::string_view::npos) {
      const std::size_t end = text.find_first_not_of("0123456789.", at + mark.size());
      return text.substr(at, end - at);
    }
  return {};
}

std::string hintOfAge(std::string_view producer, bool isText, unsigned llvmMajor) {
  const std::string remedy = "Record it with a recorder for that LLVM, by --recorder";
  if (producer.starts_with("rustc"))
    return fmt::format(
        "It is from {}. If `rustc -vV` names an LLVM newer than {}, that is the cause", producer,
        llvmMajor);
  const std::string_view number =
      producer.substr(std::min(producer.find_first_of("0123456789"), producer.size()));
  unsigned major = 0;
  std::from_chars(number.data(), number.data() + number.size(), major);
  if (isText && major != 0 && major < llvmMajor)
    return fmt::format(
        "It is text from an older LLVM ({}). LLVM {} upgrades only bitcode in full, so try that",
        producer, llvmMajor);
  return major <= llvmMajor ? std::string()
                            : fmt::format("It is from a newer LLVM ({}), and this is LLVM {}. {}",
                                          producer, llvmMajor, remedy);
}

} // namespace cglens::input
