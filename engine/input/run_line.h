// Reads what a test's RUN: lines give to a tool, as lit would. No shell is involved.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cglens::input {

enum class Tool : std::uint8_t { Llc, Clang };

struct RunLine {
  std::size_t line = 0;               ///< Where it begins in the file, from 1.
  std::vector<std::string> arguments; ///< Less the input, `-o -` and any redirections.
  /// The program that changes the file on its way to the tool. Empty if none does.
  std::string filter;
  std::string namedInput; ///< The file that it compiles, if that is not `%s` or made from it.

  std::string flags() const;
  bool compiles(std::string_view path) const;
  /// The arguments, with `%S`, `%target_triple` and their like spelled out.
  std::vector<std::string> argumentsFor(std::string_view path, std::string_view hostTriple) const;
};

/// Each command that runs `tool`, in order. A line that lit's substitutions make longer than 64 KiB
/// is passed over.
std::vector<RunLine> runLinesOf(std::string_view text, Tool tool);

} // namespace cglens::input
