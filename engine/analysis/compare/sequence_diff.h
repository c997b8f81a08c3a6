// What two sequences of lines have in common.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace cglens::analysis {

/// The places of the lines that they share, rising on both sides.
std::vector<std::pair<std::size_t, std::size_t>> commonLines(std::span<const std::string_view> a,
                                                             std::span<const std::string_view> b);

} // namespace cglens::analysis
