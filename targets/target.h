// What is particular to a target. One that has no folder here still records fully.
#pragma once

#include "engine/analysis/checks/rules.h"
#include "engine/analysis/narration/narration.h"

#include <span>
#include <string_view>
#include <vector>

namespace cglens::targets {

/// A target's own name for a rewrite, which is recorded and grouped without it.
struct NamedRewrite {
  std::string_view pass;
  /// How the opcode of an instruction that the rewrite erases begins. Empty for any rewrite.
  std::string_view erases;
  std::string_view name;
  std::string_view background;
};

struct Target {
  /// How its triples begin.
  std::vector<std::string_view> architectures;
  /// Offered when a person chooses a target.
  std::vector<std::string_view> triples;
  /// Clang has no one flag for the CPU.
  std::string_view clangCpuFlag = "-mcpu=";
  /// The first that fits is taken.
  std::vector<NamedRewrite> rewrites;
  /// Says more of any step, if it has more to say.
  void (*elaborate)(const replay::Cursor &, analysis::Narration &) = nullptr;
  analysis::Conventions conventions;
};

std::span<const Target> allTargets();
/// The defaults, if no folder claims the triple.
const Target &targetOf(std::string_view triple);

} // namespace cglens::targets
