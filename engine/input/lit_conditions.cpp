#include "engine/input/lit_conditions.h"

#include "engine/input/text.h"

#include <array>

namespace cglens::input {
namespace {

constexpr int DeepestNesting = 50;

bool hasFeature(std::string_view name) {
  constexpr std::array Present{"true",   "system-linux", "x86_64-linux",
                               "native", "shell",        "default_triple",
                               "zlib",   "zstd",         "object-emission"};
  return name.ends_with("-registered-target") || name.starts_with("target=x86_64") ||
         name == "target-x86_64" || name == "llvm-64-bits" ||
         std::ranges::find(Present, name) != Present.end();
}

/// Reads `a && !(b || c)`, and leaves what follows it.
class Condition {
public:
  explicit Condition(std::string_view text) : rest_(text) {}

  bool either(int depth = 0) {
    bool value = both(depth);
    while (take("||"))
      value = both(depth) || value;
    return value;
  }

private:
  bool take(std::string_view mark) { return takePrefix(rest_ = trimmed(rest_), mark); }

  bool both(int depth) {
    bool value = single(depth);
    while (take("&&"))
      value = single(depth) && value;
    return value;
  }

  bool single(int depth) {
    if (depth < DeepestNesting && take("!"))
      return !single(depth + 1);
    if (depth < DeepestNesting && take("(")) {
      const bool value = either(depth + 1);
      take(")");
      return value;
    }
    rest_ = trimmed(rest_);
    std::size_t end = 0; // A name may hold a {{regular expression}}, with any letters.
    while (end < rest_.size() && !contains(" \t()!&|", rest_.substr(end, 1)))
      end = rest_.substr(end).starts_with("{{") ? std::min(rest_.find("}}", end), rest_.size())
                                                : end + 1;
    const std::string_view name = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return hasFeature(name);
  }

  std::string_view rest_;
};

/// Takes text up to the end of the line, or within a branch up to its `%}`.
std::string decide(std::string_view &rest, int depth) {
  std::string result;
  while (!rest.empty()) {
    if (depth > 0 && takePrefix(rest, "%}"))
      break;
    if (depth < DeepestNesting && takePrefix(rest, "%if ")) {
      const bool holds = Condition(takeUntil(rest, "%{")).either();
      const std::string taken = decide(rest, depth + 1);
      std::string other;
      if (std::string_view next = trimmed(rest); takePrefix(next, "%else")) {
        takeUntil(rest, "%{");
        other = decide(rest, depth + 1);
      }
      result += holds ? taken : other;
    } else {
      const std::string_view plain = rest.substr(0, rest.starts_with("%%") ? 2 : 1);
      result += plain;
      rest.remove_prefix(plain.size());
    }
  }
  return result;
}

} // namespace

std::string withConditionsDecided(std::string_view line) { return decide(line, 0); }

} // namespace cglens::input
