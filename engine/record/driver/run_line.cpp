#include "engine/record/driver/run_line.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

namespace cglens::record {
namespace {

using Command = std::vector<std::string>;

/// The text after each "RUN:", with a line that ends in a backslash joined to the next.
std::vector<std::string> runLines(llvm::StringRef text) {
  constexpr llvm::StringLiteral Marker = "RUN:";
  std::vector<std::string> lines;
  bool continued = false;
  for (auto at = text.find(Marker); at != llvm::StringRef::npos; at = text.find(Marker)) {
    const auto [rest, after] = text.substr(at + Marker.size()).split('\n');
    text = after;
    llvm::StringRef line = rest.trim();
    line.consume_back("*/");
    if (!continued)
      lines.emplace_back();
    continued = line.consume_back("\\");
    lines.back() += " " + line.str();
  }
  return lines;
}

/// Splits at pipes and separators, honours quotes, and drops each redirection with its file.
std::vector<Command> commands(llvm::StringRef line) {
  std::vector<Command> result(1);
  std::string word;
  bool redirected = false;
  const auto endWord = [&] {
    if (!word.empty() && !std::exchange(redirected, false))
      result.back().push_back(word);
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
    } else if (letter == ' ' || letter == '\t' || (letter == '&' && redirected && word.empty())) {
      endWord();
    } else if (letter == '|' || letter == ';' || letter == '&') {
      endWord();
      result.emplace_back();
    } else {
      word += letter;
    }
  }
  endWord();
  return result;
}

} // namespace

std::optional<std::vector<std::string>> runLineArguments(std::string_view text, Tool tool) {
  const llvm::Regex program(tool == Tool::Llc ? "^%?llc(-[0-9]+)?$"
                                              : R"(^%?clang(\+\+|xx)?(-[0-9]+)?$)");
  const llvm::Regex wrapper("^(not|--crash|env|[A-Z_]+=.*)$");
  for (const std::string &line : runLines(text))
    for (const Command &command : commands(line)) {
      const auto name = std::ranges::find_if_not(
          command, [&](const std::string &word) { return wrapper.match(word); });
      if (name == command.end() || !program.match(*name))
        continue;
      Command arguments(name + 1, command.end());
      std::erase(arguments, "%s");
      return arguments;
    }
  return std::nullopt;
}

} // namespace cglens::record
