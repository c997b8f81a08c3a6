// The line that LLVM prints before each dump, such as "*** IR Dump After SROAPass on main ***".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cglens::logs {

struct Heading {
  enum class Kind : std::uint8_t {
    Before, ///< Also the start.
    After,
    Unchanged, ///< -print-changed says so, and prints nothing.
    Other      ///< Of a pass that is ignored or filtered out.
  };
  Kind kind = Kind::Other;
  std::string title;
  std::string name;                   ///< As in -stop-after, or else made from the title.
  std::vector<std::string> functions; ///< Those that the pass ran on, where the line names them.
  bool onModule = false;
  bool onLoop = false;
};

std::optional<Heading> headingOf(std::string_view line);

/// "X86 Fixup SetCC" gives "x86-fixup-setcc". A name without spaces stays as it is.
std::string nameFromTitle(std::string_view title);

} // namespace cglens::logs
