#include "engine/input/shell_words.h"

#include "engine/input/text.h"

#include <utility>

namespace cglens::input {
namespace {

class Splitter {
public:
  std::vector<Command> split(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at)
      if (line[at] == '\\' && at + 1 < line.size() && escapes(line[at + 1]))
        word_ += line[++at];
      else
        take(line[at]);
    endWord();
    return std::move(commands_);
  }

private:
  enum class Goal : std::uint8_t { Argument, From, To, Errors };

  bool escapes(char next) const {
    return next != '\0' && (quote_ == 0 || (quote_ == '"' && contains("\"\\$`", {&next, 1})));
  }

  void take(char letter) {
    if (quote_ != 0 ? letter != quote_
                    : !contains("\"'<>&|; \t\r", {&letter, 1}) && letter != '\0') {
      word_ += letter;
    } else if (letter == '"' || letter == '\'') {
      quote_ = quote_ == 0 ? letter : '\0';
      quoted_ = true;
    } else if (letter == '<' || letter == '>') {
      const Goal goal = letter == '<' ? Goal::From : word_ == "2" ? Goal::Errors : Goal::To;
      if (word_ == "1" || word_ == "2")
        word_.clear();
      endWord();
      goal_ = goal;
    } else if (letter == '&' && goal_ != Goal::Argument && word_.empty()) {
      goal_ = Goal::Errors;
    } else if (letter == '|' || letter == ';' || letter == '&') {
      endWord();
      const bool doubled = commands_.back().words.empty();
      commands_.push_back({.piped = letter == '|' && !doubled});
    } else {
      endWord();
    }
  }

  void endWord() {
    if (!std::exchange(quoted_, false) && word_.empty())
      return;
    Command &command = commands_.back();
    if (const Goal goal = std::exchange(goal_, Goal::Argument); goal == Goal::Argument)
      command.words.push_back(word_);
    else if (goal != Goal::Errors)
      (goal == Goal::From ? command.from : command.to) = word_;
    word_.clear();
  }

  std::vector<Command> commands_{1};
  std::string word_;
  Goal goal_ = Goal::Argument;
  char quote_ = 0;
  bool quoted_ = false;
};

} // namespace

std::vector<Command> commandsOf(std::string_view line) { return Splitter().split(line); }

} // namespace cglens::input
