// Which operations each of the hardware's counters counts.
#pragma once

#include "engine/trace/code.h"

namespace cglens::targets {

/// `counter` is named as in a wait. `cpu` is as for -mcpu.
bool isCountedBy(std::string_view counter, const trace::Instruction &operation,
                 std::string_view cpu);
/// The counter guards the registers that an operation reads, not those that it writes.
bool guardsSources(std::string_view counter);
/// "load", "store", "LDS operation", "export" or "message".
std::string_view nounFor(const trace::Instruction &operation);

} // namespace cglens::targets
