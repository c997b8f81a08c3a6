#include "engine/logs/crash_report.h"

#include "engine/logs/scanning.h"

namespace cglens::logs {

bool CrashReport::take(std::string_view line) {
  constexpr std::size_t LongestMessage = 2000;
  constexpr std::size_t DeepestStack = 48;
  for (const std::string_view mark : {"LLVM ERROR: ", "error in backend: "})
    if (const std::size_t at = line.find(mark); at != Nowhere && message.empty())
      message = line.substr(at + mark.size(), LongestMessage);
  if (message.empty() && ((contains(line, ": Assertion `") && line.ends_with("failed.")) ||
                          line.starts_with("UNREACHABLE executed")))
    message = line.substr(0, LongestMessage);
  crashed |= !message.empty() || line.starts_with("PLEASE submit a bug report") ||
             line.starts_with("Stack dump:") || contains(line, "interrupted by SIG");
  if (!crashed)
    return false;

  // "3. Running pass 'Greedy Register Allocator' on function '@f'", or the same in double quotes.
  if (std::string_view rest = line; takeUntil(rest, "\tRunning pass "), rest.size() > 1) {
    const std::string_view quote = rest.substr(0, 1);
    rest.remove_prefix(1);
    pass = takeUntil(rest, quote);
    if (takePrefix(rest, " on function ") && takePrefix(rest, quote)) {
      takePrefix(rest, "@");
      function = unquoted(takeUntil(rest, quote));
    }
  } else if (rest = trimmed(line); rest.starts_with('#') && stack.size() < DeepestStack) {
    takeUntil(rest, " 0x"); // "#4 0x00007f5c llvm::RAGreedy::tryEvict(…) (/lib/libLLVM.so+0x12)"
    takeUntil(rest, " ");
    takePrefix(rest, "llvm::");
    if (const std::string_view name = trimmed(rest.substr(0, rest.find('('))); !name.empty())
      stack.emplace_back(name.substr(0, LongestMessage));
  }
  return true;
}

} // namespace cglens::logs
