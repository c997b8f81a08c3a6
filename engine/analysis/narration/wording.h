// Small pieces of English that sentences are built from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cglens::analysis {

/// "1 block", "3 blocks".
std::string counted(std::size_t count, std::string_view noun);
/// "a", "a and b", "a, b and c"; past `most`, "a, b and 4 more".
std::string listed(const std::vector<std::string> &items, std::size_t most = 4);
/// Joins clauses that may hold an "and" of their own: "a, b, and c".
std::string sequence(const std::vector<std::string> &clauses);
std::string capitalized(std::string text);

} // namespace cglens::analysis
