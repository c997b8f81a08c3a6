#include "engine/logs/heading.h"

#include "engine/input/text.h"

namespace cglens::logs {
namespace {

using namespace input;

/// Where " on " begins what the pass ran on. A title may hold that word too, but then it has spaces
/// and is not yet followed by its name in brackets.
std::size_t findUnit(std::string_view text) {
  const std::size_t on = text.find(" on ");
  const std::string_view pass = text.substr(0, on);
  if (!contains(pass.substr(0, pass.find('<')), " "))
    return on;
  const std::size_t afterName = text.rfind(") on ");
  return afterName == Nowhere ? Nowhere : afterName + 1;
}

void readUnit(Heading &heading, std::string_view unit) {
  if (unit == "[module]") {
    heading.onModule = true;
  } else if (unit.starts_with("loop %") || unit.starts_with("Loop at depth") ||
             unit.starts_with("Parallel Loop")) {
    heading.onLoop = true;
    if (takeUntil(unit, " in function "); !unit.empty())
      heading.functions.emplace_back(unit);
  } else if (unit.starts_with('(') && unit.ends_with(')')) {
    for (unit = unit.substr(1, unit.size() - 2); !unit.empty();)
      heading.functions.emplace_back(takeUntil(unit, ", "));
  } else {
    heading.functions.emplace_back(unit);
  }
}

} // namespace

std::string nameFromTitle(std::string_view title) {
  if (!contains(title.substr(0, title.find('<')), " "))
    return std::string(title.substr(0, title.find('<')));
  std::string name;
  for (const char letter : title)
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0)
      name += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    else if (!name.empty() && name.back() != '-')
      name += '-';
  return name.substr(0, name.find_last_not_of('-') + 1);
}

std::optional<Heading> headingOf(std::string_view line) {
  if (line.starts_with("; ") || line.starts_with("# "))
    line.remove_prefix(2);
  if (!takePrefix(line, "*** IR ") || !contains(line, " ***"))
    return std::nullopt;
  std::string_view text = takeUntil(line, " ***");
  Heading heading;
  if (takePrefix(text, "Dump After "))
    heading.kind = Heading::Kind::After;
  else if (takePrefix(text, "Dump Before ") || text.starts_with("Dump At Start"))
    heading.kind = Heading::Kind::Before;
  if (constexpr std::string_view Same = " omitted because no change"; text.ends_with(Same)) {
    heading.kind = Heading::Kind::Unchanged;
    text.remove_suffix(Same.size());
  } else if (text.ends_with(" filtered out") || text.ends_with(" (invalidated)")) {
    heading.kind = Heading::Kind::Other;
  }
  // -print-pass-numbers puts one before the name.
  if (const std::size_t digits = text.find_first_not_of("0123456789");
      digits != 0 && digits != Nowhere && text[digits] == '-')
    text.remove_prefix(digits + 1);

  if (const std::size_t unit = findUnit(text); unit != Nowhere) {
    readUnit(heading, text.substr(std::min(unit + 4, text.size())));
    text = text.substr(0, unit);
  }
  // With -print-module-scope, the legacy pass manager says after the stars what the pass ran on.
  if (takePrefix(line, " (function: "))
    heading.functions = {std::string(line.substr(0, line.rfind(')')))};
  heading.onLoop |= line.starts_with(" (loop: ");

  const std::size_t bracket = text.rfind(" (");
  const bool named = text.ends_with(')') && bracket != Nowhere &&
                     !contains(text.substr(bracket + 2), " ") && bracket + 3 < text.size();
  heading.title = named ? text.substr(0, bracket) : text;
  heading.name = named ? text.substr(bracket + 2, text.size() - bracket - 3) : nameFromTitle(text);
  return heading;
}

} // namespace cglens::logs
