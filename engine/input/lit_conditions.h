// The conditionals of lit, LLVM's test runner: `%if CONDITION %{ … %} %else %{ … %}`.
//
// They are decided as on an x86-64 Linux machine whose LLVM has every target and no assertions.
// Any other feature, such as a program that a test needs, is taken to be absent.
#pragma once

#include <string>
#include <string_view>

namespace cglens::input {

/// The line with each conditional replaced by the branch that is taken.
std::string withConditionsDecided(std::string_view line);

} // namespace cglens::input
