// Works out which blocks and instructions of one dump are those of the dump before.
//
// A log has no identities, so this goes by the text. Whatever it decides, each dump is shown
// exactly as it was printed; only the account of what was added, moved or edited rests on it.
#pragma once

#include "engine/logs/printed_function.h"

namespace cglens::logs {

/// Instructions are counted through the whole function.
struct Matching {
  static constexpr std::uint32_t New = UINT32_MAX;
  std::vector<std::uint32_t> blocks;       ///< For each of the later, its place in the earlier.
  std::vector<std::uint32_t> instructions; ///< The same.
};

/// Both are of one level.
Matching match(const PrintedFunction &earlier, const PrintedFunction &later);

/// Each of the loop's blocks is one of the function's, to the letter.
bool holdsBlocks(const PrintedFunction &function, const PrintedFunction &loop);

} // namespace cglens::logs
