// Reads the arguments that a test's RUN: line gives to a tool. No shell is involved.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cglens::record {

enum class Tool : std::uint8_t { Llc, Clang };

/// The arguments of the first command that runs `tool`, less the input and any redirections.
std::optional<std::vector<std::string>> runLineArguments(std::string_view text, Tool tool);

} // namespace cglens::record
