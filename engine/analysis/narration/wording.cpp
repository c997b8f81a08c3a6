#include "engine/analysis/narration/wording.h"

#include <fmt/format.h>

namespace cglens::analysis {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string> &items, std::size_t most) {
  const std::size_t named = items.size() > most ? most - 1 : items.size();
  std::string text;
  for (std::size_t index = 0; index < named; ++index)
    text += (index == 0 ? "" : index + 1 == items.size() ? " and " : ", ") + items[index];
  return named < items.size() ? fmt::format("{} and {} more", text, items.size() - named) : text;
}

std::string sequence(const std::vector<std::string> &clauses) {
  std::string text;
  for (const std::string &clause : clauses)
    text += (text.empty() ? "" : &clause == &clauses.back() ? ", and " : ", ") + clause;
  return text;
}

std::string capitalized(std::string text) {
  if (!text.empty())
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

} // namespace cglens::analysis
