// Runs clang as a child that cannot outlive the recorder, and leaves no file behind.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cglens::record {

enum class Stream : std::uint8_t { Output = 1, Error = 2 };

/// What clang wrote to `captured`. It shares the recorder's standard input. Throws BadInput if it
/// fails, or takes more than `seconds` of CPU time.
std::string runClang(const std::vector<std::string> &arguments, Stream captured, unsigned seconds);

} // namespace cglens::record
