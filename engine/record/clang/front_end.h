// Runs clang on source code, as far as the code generator.
#pragma once

#include <string>
#include <vector>

#include "engine/record/clang/clang_process.h"
#include "engine/trace/language.h"

namespace cglens::record {

struct FrontEndRequest {
  std::string path;
  std::string text; ///< Unless it is empty, a file that is read in place of `path`.
  trace::Language language = trace::Language::C;
  std::vector<std::string> flags; ///< The driver's, or a -cc1 line.
  bool flagsFromFile = false;
  std::string outputName; ///< It goes into some debug info. May be empty.
  unsigned seconds = 0;
};

struct FrontEndResult {
  std::string bitcode;
  std::vector<std::string> cc1; ///< What clang's back end would have been given.
  std::vector<std::string> notices;
  /// Without debug info: a second clang, which is making assembly with line tables.
  std::optional<ClangProcess> withLines;
};

/// Throws BadInput when clang fails; its diagnostics go to standard error.
FrontEndResult runFrontEnd(const FrontEndRequest &request);

} // namespace cglens::record
