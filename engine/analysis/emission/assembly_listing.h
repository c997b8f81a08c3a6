// A function's emitted text, line by line, with where each line lies and how often it runs.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct AssemblyLine : trace::Assembly {
  std::optional<std::uint64_t> offset; ///< Of an instruction, from the function's start.

  bool isInstruction() const { return kind == Kind::Instruction; }
  /// The first word.
  std::string_view mnemonic() const;
  /// With one space for each run of them, and none at its ends.
  std::string plain() const;
};

struct BlockFacts {
  std::optional<float> frequency; ///< Runs for each call, as LLVM estimates it.
  std::size_t loopDepth = 0;
  bool headsLoop = false;
};

/// For Timeline::derived. Every line that lies in a block names it.
struct AssemblyListing {
  explicit AssemblyListing(const replay::Timeline &timeline);

  std::vector<AssemblyLine> lines;
  std::map<trace::BlockId, BlockFacts> blocks;
};

/// A sentence, for a function that has no assembly.
std::string whyNoAssembly(const replay::Timeline &timeline);

/// "spill", "folded reload" and so on. Empty for none.
std::string_view nameOf(trace::StackTraffic traffic);

/// "31.9", "0.012" or "1,020,000".
std::string spellFrequency(double frequency);

} // namespace cglens::analysis
