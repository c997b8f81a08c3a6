// The script that clang writes when it crashes. It is read, and never run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cglens::input {

struct CrashScript {
  std::string source;             ///< The name of the file that clang has saved beside it.
  std::vector<std::string> flags; ///< From -cc1 on, less that name.
};

/// Nothing unless the text is a script whose only command is clang's, with -cc1.
std::optional<CrashScript> crashScriptOf(std::string_view text);

} // namespace cglens::input
