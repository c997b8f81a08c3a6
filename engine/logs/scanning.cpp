#include "engine/logs/scanning.h"

namespace cglens::logs {

std::string unquoted(std::string_view name) {
  if (!takePrefix(name, "\""))
    return std::string(name);
  std::string plain;
  for (name = name.substr(0, name.find('"')); !name.empty();) {
    plain += takeUntil(name, "\\");
    if (takePrefix(name, "\\")) {
      plain += '\\';
    } else {
      plain += input::fromHex(name.substr(0, 2));
      name.remove_prefix(std::min<std::size_t>(name.size(), 2));
    }
  }
  return plain;
}

std::size_t findUnquoted(std::string_view text, std::string_view part) {
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); quoted ^= text[at++] == '"')
    if (!quoted && text[at] == part.front() && text.substr(at).starts_with(part))
      return at;
  return Nowhere;
}

std::string withoutPassingNumbers(std::string_view text, std::string_view location) {
  std::string kept;
  kept.reserve(text.size());
  const auto skipDigits = [&] {
    while (!text.empty() && isDigit(text.front()))
      text.remove_prefix(1);
  };
  for (bool quoted = false; !text.empty();) {
    const char letter = text.front();
    if (!quoted && letter == location.front() && takePrefix(text, location)) {
      skipDigits();
      kept.erase(kept.find_last_not_of(", ") + 1);
      continue;
    }
    text.remove_prefix(1);
    // The trace has its own uses for the lowest bytes.
    kept += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    quoted ^= letter == '"';
    if (!quoted && (letter == '!' || letter == '#') && !text.empty() && isDigit(text.front())) {
      skipDigits();
      kept += '_';
    }
  }
  return kept;
}

} // namespace cglens::logs
