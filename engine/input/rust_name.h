// The rest of demangling a name in rustc's legacy scheme, which LLVM takes for one of C++'s.
#pragma once

#include <string>

namespace cglens::input {

/// Takes the hash off `a::b::h0123456789abcdef`, and turns `$LT$` and its like into signs. Any
/// other name is given back.
std::string tidyRustName(std::string demangled);

} // namespace cglens::input
