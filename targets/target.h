// What is particular to a target. One that has no folder here still records fully.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace cglens::targets {

struct Target {
  /// How its triples begin.
  std::vector<std::string_view> architectures;
  /// Offered when a person chooses a target.
  std::vector<std::string_view> triples;
  /// Clang has no one flag for the CPU.
  std::string_view clangCpuFlag = "-mcpu=";
};

std::span<const Target> allTargets();
/// The defaults, if no folder claims the triple.
const Target &targetOf(std::string_view triple);

} // namespace cglens::targets
