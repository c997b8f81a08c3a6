#include "engine/input/run_line.h"

#include "engine/input/lit_conditions.h"
#include "engine/input/shell_words.h"
#include "engine/input/text.h"
#include "engine/trace/language.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>
#include <map>
#include <utility>

namespace cglens::input {
namespace {

constexpr std::size_t LongestLine = std::size_t{1} << 16U;
constexpr std::size_t MostDefinitions = 100;
constexpr std::size_t MostLines = 10'000;

struct Directive {
  std::size_t line = 0;
  bool defines = false;
  std::string text;
};

/// The text after each RUN:, DEFINE: and REDEFINE:. One that ends in a backslash takes in the next.
std::vector<Directive> directivesOf(std::string_view text) {
  std::vector<Directive> found;
  bool continued = false;
  for (std::size_t number = 1; !text.empty() && found.size() < MostLines; ++number) {
    std::string_view line = trimmed(takeUntil(text, "\n"));
    const std::size_t run = line.find("RUN:");
    const std::size_t marker = std::min(run, line.find("DEFINE:"));
    if (marker == Nowhere && line.ends_with("END."))
      break;
    if (marker == Nowhere)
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
    if (equals == Nowhere || !name.starts_with("%{"))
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
      for (std::size_t at = line.find(name); at != Nowhere && line.size() <= LongestLine;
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

/// Takes "llc", "%llc", "llc-22", "bin/llc" and "%llc_dwarf" alike. Gives the flags that the name
/// stands for, or nothing if it is another program's.
std::optional<std::vector<std::string>> flagsImpliedBy(std::string_view name, Tool tool) {
  name = name.substr(name.rfind('/') + 1);
  takePrefix(name, "%");
  if (const std::size_t end = name.find_last_not_of("0123456789");
      end != Nowhere && name[end] == '-')
    name = name.substr(0, end);
  if (tool == Tool::Clang && name == "clang_cc1")
    return {{std::string("-cc1"), std::string("-nostdsysteminc")}};
  if (tool == Tool::Llc ? name == "llc" || name == "llc_dwarf"
                        : name == "clang" || name == "clang++" || name == "clangxx")
    return std::vector<std::string>();
  return std::nullopt;
}

/// Leaves the program first: takes away "not", "env" and their like.
void unwrap(std::vector<std::string> &words) {
  words.erase(words.begin(), std::ranges::find_if_not(words, [](const std::string &word) {
                return word == "not" || word == "--crash" || word == "env" || contains(word, "=");
              }));
}

bool looksLikeInput(std::string_view word) {
  return !word.starts_with('-') && !word.starts_with('@') && !contains(word, "=") &&
         (word.starts_with("%t") || trace::namedLanguage(word));
}

/// Takes the input and the output from among the words, and leaves the program and its flags.
void separateFiles(Command &command) {
  std::vector<std::string> kept{command.words.front()};
  const bool readsItself = command.from == "%s" || std::ranges::count(command.words, "%s") > 0;
  for (auto word = command.words.begin() + 1; word != command.words.end(); ++word) {
    const std::string &before = word[-1];
    if (*word == "-o" && word + 1 != command.words.end() &&
        (word[1] == "-" || word[1] == "/dev/null" || word[1].starts_with("%t")))
      command.to = *++word == "-" ? command.to : *word;
    else if (*word == "%s" ? before != "-include"
                           : !readsItself && !command.piped && looksLikeInput(*word) &&
                                 before != "-o" && !before.starts_with("-i") &&
                                 !before.ends_with("-file") && before != "-main-file-name")
      command.from = *word;
    else if (!word->empty() && *word != "-" && *word != "-o-" && *word != "-o=-")
      kept.push_back(*word);
  }
  command.words = std::move(kept);
}

} // namespace

std::string RunLine::flags() const { return fmt::to_string(fmt::join(arguments, " ")); }

bool RunLine::compiles(std::string_view path) const {
  return namedInput.empty() ||
         (!contains(namedInput, "%") &&
          std::filesystem::path(namedInput).filename() == std::filesystem::path(path).filename());
}

std::vector<std::string> RunLine::argumentsFor(std::string_view path,
                                               std::string_view hostTriple) const {
  const std::string folder = std::filesystem::absolute(path).parent_path();
  const std::string microsoft =
      std::string(hostTriple.substr(0, hostTriple.find('-'))) + "-pc-win32";
  const std::array<std::pair<std::string_view, std::string_view>, 11> meanings{{
      {"%%", "%"},
      {"%S", folder},
      {"%/S", folder},
      {"%p", folder},
      {"%s", path},
      {"%/s", path},
      {"%itanium_abi_triple", hostTriple},
      {"%target_itanium_abi_host_triple", hostTriple},
      {"%target_triple", hostTriple},
      {"%host_triple", hostTriple},
      {"%ms_abi_triple", microsoft},
  }};
  std::vector<std::string> words;
  for (std::string_view rest : arguments)
    for (std::string &word = words.emplace_back(); !rest.empty();) {
      const auto *known = std::ranges::find_if(
          meanings, [&](const auto &meaning) { return rest.starts_with(meaning.first); });
      word += known != meanings.end() ? known->second : rest.substr(0, 1);
      rest.remove_prefix(known != meanings.end() ? known->first.size() : 1);
    }
  return words;
}

std::vector<RunLine> runLinesOf(std::string_view text, Tool tool) {
  std::vector<RunLine> lines;
  Definitions definitions;
  std::map<std::string, std::string>
      madeBy; // Each file that is made from this one, and its filter.
  for (const Directive &directive : directivesOf(text)) {
    if (directive.defines) {
      definitions.define(directive.text);
      continue;
    }
    RunLine flowing; // What comes down the pipe.
    for (Command &command : commandsOf(withConditionsDecided(definitions.expand(directive.text)))) {
      unwrap(command.words);
      if (command.words.empty())
        continue;
      separateFiles(command);
      if (!command.piped || !command.from.empty())
        flowing = madeBy.contains(command.from)
                      ? RunLine{.filter = madeBy[command.from]}
                      : RunLine{.namedInput = command.from == "%s" ? "" : command.from};
      const std::string &program = command.words.front();
      if (auto flags = flagsImpliedBy(program, tool); flags && lines.size() < MostLines) {
        flags->insert(flags->end(), command.words.begin() + 1, command.words.end());
        lines.push_back({directive.line, *flags, flowing.filter, flowing.namedInput});
        flowing.namedInput = "the output of " + program; // It has been compiled already.
      } else if (program != "cat" && program != "llvm-as") {
        flowing.filter = program;
      }
      if (flowing.namedInput.empty() && !command.to.empty())
        madeBy[command.to] = flowing.filter;
      else
        madeBy.erase(command.to);
    }
  }
  return lines;
}

} // namespace cglens::input
