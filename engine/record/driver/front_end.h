// Runs clang on a C or C++ file, as far as the code generator.
#pragma once

#include <string>
#include <vector>

#include "engine/record/driver/clang_process.h"
#include "engine/trace/language.h"

namespace cglens::record {

struct FrontEndResult {
  std::string bitcode;
  /// The llc flags that make the back end do what it would have done inside clang.
  std::vector<std::string> llcFlags;
  /// Without debug info: a second clang, which is making assembly with line tables.
  std::optional<ClangProcess> withLines;
};

/// `text`, unless it is empty, is a file that is read in place of `path`.
/// Throws BadInput when clang fails; its diagnostics go to standard error.
FrontEndResult runFrontEnd(const std::string &path, const std::string &text,
                           trace::Language language, const std::vector<std::string> &flags,
                           unsigned seconds);

} // namespace cglens::record
