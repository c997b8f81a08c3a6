// Turns the final code's histories into what DWARF says: location lists, or single locations.
//
// In LLVM's order: ranges wholly outside their scope are trimmed; a list has an entry from each
// history entry to the next, with all the fragments that are open; neighbours that say the same
// are merged; and one entry that holds throughout the scope becomes a single location.
#pragma once

#include "engine/analysis/variables/history_calculator.h"
#include "engine/analysis/variables/scope_ranges.h"

namespace cglens::analysis {

struct Bytes {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// Where each position's bytes lie in the function. Empty if the code was not assembled.
std::vector<Bytes> bytesOf(const LinearCode &code);

struct DwarfEntry {
  Stretch stretch;
  std::optional<Bytes> bytes;
  std::vector<const Entry *> parts; ///< By fragment. None for a variable that has a stack slot.
  const Entry *ended = nullptr;     ///< The range that ends with it, if one does.
  Position closer = Nowhere;
  bool single = false; ///< It is one range of the scope, all of which one location covers.
};

/// False if LLVM can write no location for the debug value at these places. DWARF has no number for
/// some registers, such as those of the x87 stack. Others it builds from parts, as it does AMDGPU's
/// pairs, and then no expression can be applied to them.
bool dwarfCanSay(const LinearCode &code, const trace::DebugValue &value,
                 std::span<const trace::Operand> places);

/// By variable, and empty until livedebugvalues has run. It points into `histories`.
std::vector<std::vector<DwarfEntry>> dwarfEntriesOf(const LinearCode &code,
                                                    const ScopeRanges &scopes,
                                                    const std::vector<History> &histories);

} // namespace cglens::analysis
