#include "engine/input/crash_script.h"

#include "engine/input/shell_words.h"
#include "engine/input/text.h"

#include <filesystem>

namespace cglens::input {

std::optional<CrashScript> crashScriptOf(std::string_view text) {
  std::string line;
  while (!text.empty() && (line.empty() || line.ends_with('\\'))) {
    if (!line.empty())
      line.back() = ' ';
    if (const std::string_view next = trimmed(takeUntil(text, "\n")); !next.starts_with('#'))
      line += next;
  }
  std::vector<std::string> words = commandsOf(line).front().words;
  if (words.size() < 3 || words[1] != "-cc1" || !contains(words.front(), "clang"))
    return std::nullopt;
  // Clang writes it last, but people add flags to the end.
  auto source = words.end() - 1;
  for (auto word = words.begin() + 2; word + 2 < words.end(); ++word)
    if (*word == "-x" && !word[2].starts_with('-'))
      source = word + 2;
  CrashScript script{std::filesystem::path(*source).filename()};
  words.erase(source);
  script.flags.assign(words.begin() + 1, words.end());
  return script;
}

} // namespace cglens::input
