// Which operations each of the hardware's counters counts.
#pragma once

#include "engine/trace/code.h"
#include <optional>

namespace cglens::targets {

/// `counter` is named as in a wait. `cpu` is as for -mcpu.
bool isCountedBy(std::string_view counter, const trace::Instruction &operation,
                 std::string_view cpu);
/// How many of the counter's operations the instruction lets stay in flight. Absent if it does not
/// wait for them.
std::optional<std::size_t> waitsFor(std::string_view counter, const trace::Instruction &instruction,
                                    std::string_view cpu);

/// It loads from memory straight into LDS, and defines no register.
bool loadsIntoLds(const trace::Instruction &operation);

/// The counter guards the registers that an operation reads, not those that it writes.
bool guardsSources(std::string_view counter);
/// "load", "store", "LDS operation", "export" or "message".
std::string_view nounFor(const trace::Instruction &operation);

} // namespace cglens::targets
