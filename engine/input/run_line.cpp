#include "engine/input/run_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <utility>

namespace cglens::input {

namespace {

constexpr std::size_t LongestLine = std::size_t{1} << 16U;
constexpr std::size_t MostDefinitions = 100;
constexpr std::size_t MostLines = 10'000;
constexpr auto None = std::string_view::npos;

struct Command {
  std::vector<std::string> words;
  bool piped = false; ///< It reads the output of the one before.
};

struct Directive {
  std::size_t line = 0;
  bool defines = false;
  std::string text;
};

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view Space = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(Space), text.size()));
  return text.substr(0, text.find_last_not_of(Space) + 1);
}

/// The text after each RUN:, DEFINE: and REDEFINE:. One that ends in a backslash takes in the next.
std::vector<Directive> directivesOf(std::string_view text) {
  std::vector<Directive> found;
  bool continued = false;
  for (std::size_t number = 1; !text.empty() && found.size() < MostLines; ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t run = line.find("RUN:");
    const std::size_t marker = std::min(run, line.find("DEFINE:"));
    if (marker == None)
      continue;
    line = trimmed(line.substr(line.find(':', marker) + 1));
    if (line.ends_with("*/"))
      line = trimmed(line.substr(0, line.size() - 2));
    if (!continued)
      found.push_back({number, marker != run});
    continued = line.ends_with('\\');
    (found.back().text += ' ') += line.substr(0, line.size() - (continued ? 1 : 0));
  }
  return found;
}

/// What DEFINE: has named. As in lit, the latest is expanded first, so it may use the earlier ones.
class Definitions {
public:
  void define(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::string_view name = trimmed(text.substr(0, equals));
    if (equals == None || !name.starts_with("%{"))
      return;
    const std::string_view value = trimmed(text.substr(equals + 1));
    if (const auto known = std::ranges::find(all_, name, &Definition::name); known != all_.end())
      known->value = value;
    else if (all_.size() < MostDefinitions)
      all_.insert(all_.begin(), {std::string(name), std::string(value)});
  }

  /// Empty if it would be too long.
  std::string expand(std::string line) const {
    for (const auto &[name, value] : all_)
      for (std::size_t at = line.find(name); at != None && line.size() <= LongestLine;
           at = line.find(name, at + value.size()))
        line.replace(at, name.size(), value);
    return line.size() <= LongestLine ? line : std::string();
  }

private:
  struct Definition {
    std::string name;
    std::string value;
  };
  std::vector<Definition> all_;
};

/// Splits at pipes and separators, honours quotes, and drops each redirection with its file.
std::vector<Command> commandsOf(std::string_view line) {
  std::vector<Command> result(1);
  std::string word;
  bool redirected = false;
  const auto endWord = [&] {
    if (!word.empty() && !std::exchange(redirected, false))
      result.back().words.push_back(word);
    word.clear();
  };
  char quote = 0;
  for (const char letter : line) {
    if (quote != 0 && letter != quote) {
      word += letter;
      continue;
    }
    if (letter == '"' || letter == '\'') {
      quote = quote == 0 ? letter : '\0';
    } else if (letter == '<' || letter == '>') {
      if (word == "1" || word == "2")
        word.clear();
      endWord();
      redirected = true;
    } else if (letter == ' ' || letter == '\t' || letter == '\0' ||
               (letter == '&' && redirected && word.empty())) {
      endWord();
    } else if (letter == '|' || letter == ';' || letter == '&') {
      endWord();
      const bool doubled = result.back().words.empty();
      result.push_back({.piped = letter == '|' && !doubled});
    } else {
      word += letter;
    }
  }
  endWord();
  return result;
}

/// Takes "llc", "%llc", "llc-22" and "%llc_dwarf" alike.
bool isTool(std::string_view name, Tool tool) {
  name.remove_prefix(name.starts_with('%') ? 1 : 0);
  if (const std::size_t end = name.find_last_not_of("0123456789"); end != None && name[end] == '-')
    name = name.substr(0, end);
  return tool == Tool::Llc ? name == "llc" || name == "llc_dwarf"
                           : name == "clang" || name == "clang++" || name == "clangxx";
}

/// Leaves the program first: takes away "not", "env" and their like, and lit's "%if X %{ … %}".
void unwrap(std::vector<std::string> &words) {
  if (!words.empty() && words.front() == "%if")
    words.erase(words.begin(), std::ranges::find(words, "%{"));
  words.erase(words.begin(), std::ranges::find_if_not(words, [](const std::string &word) {
                return word == "not" || word == "--crash" || word == "env" || word == "%{" ||
                       word.find('=') != None;
              }));
  words.erase(std::ranges::find_if(
                  words, [](const std::string &word) { return word == "%}" || word == "%if"; }),
              words.end());
}

std::vector<std::string> argumentsOf(const std::vector<std::string> &words) {
  std::vector<std::string> kept;
  for (auto word = words.begin() + 1; word != words.end(); ++word)
    if (*word == "-o" && word + 1 != words.end() &&
        (word[1] == "-" || word[1] == "/dev/null" || word[1].starts_with("%t")))
      ++word;
    else if (*word != "%s" && *word != "-" && *word != "-o-" && *word != "-o=-")
      kept.push_back(*word);
  return kept;
}

} // namespace

std::string RunLine::flags() const { return fmt::to_string(fmt::join(arguments, " ")); }

std::vector<RunLine> runLinesOf(std::string_view text, Tool tool) {
  std::vector<RunLine> lines;
  Definitions definitions;
  for (const Directive &directive : directivesOf(text)) {
    if (directive.defines) {
      definitions.define(directive.text);
      continue;
    }
    std::string former;
    for (auto &[words, piped] : commandsOf(definitions.expand(directive.text))) {
      unwrap(words);
      if (words.empty())
        continue;
      if (isTool(words.front(), tool) && lines.size() < MostLines)
        lines.push_back({directive.line, argumentsOf(words), piped ? former : std::string()});
      if (words.front() != "cat" && words.front() != "llvm-as")
        former = words.front();
    }
  }
  return lines;
}

} // namespace cglens::input
