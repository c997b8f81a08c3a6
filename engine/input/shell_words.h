// Splits a line into commands and words as a shell would. Nothing is expanded, and nothing is run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cglens::input {

struct Command {
  std::vector<std::string> words;
  bool piped = false; ///< It reads the output of the one before.
  std::string from;   ///< The file after `<`.
  std::string to;     ///< The file after `>`.
};

/// Splits at pipes and separators, and honours quotes and backslashes.
std::vector<Command> commandsOf(std::string_view line);

} // namespace cglens::input
