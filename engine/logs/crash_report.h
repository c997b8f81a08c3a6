// What a compiler prints as it fails, at the end of a log.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cglens::logs {

struct CrashReport {
  bool crashed = false;
  std::string message;
  std::string pass;               ///< The title of the innermost that was running, if it says.
  std::string function;           ///< The same.
  std::vector<std::string> stack; ///< Innermost first.

  /// Takes any line that is no part of a dump. True if it tells of a failure.
  bool take(std::string_view line);
};

} // namespace cglens::logs
