// Runs clang on a C or C++ file, as far as the code generator.
#pragma once

#include <string>
#include <vector>

#include "engine/trace/language.h"

namespace cglens::record {

struct FrontEndResult {
  std::string bitcode;
  /// The llc flags that make the back end do what it would have done inside clang.
  std::vector<std::string> llcFlags;
};

/// Throws BadInput when clang fails; its diagnostics go to standard error.
FrontEndResult runFrontEnd(const std::string &path, trace::Language language,
                           const std::vector<std::string> &flags, unsigned seconds);

} // namespace cglens::record
