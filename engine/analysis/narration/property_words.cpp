#include "engine/analysis/narration/property_words.h"

#include "engine/analysis/narration/wording.h"
#include "engine/replay/property_history.h"

#include <fmt/format.h>

namespace cglens::analysis {

namespace {

using fmt::format;
using trace::Property;
using Table = Property::Table;

bool isNamed(const Property &row) { return !row.name.empty(); }

std::string nameOf(const Property &row) {
  switch (row.table) {
  case Table::FrameObject:
    return row.number >= 0 ? format("%stack.{}", row.number)
                           : format("fixed object {}", row.number);
  case Table::Register:
    return format("%{}", row.number);
  case Table::Hint:
    return format("the hint of %{}", row.number);
  case Table::Constant:
    return format("%const.{}", row.number);
  case Table::JumpTable:
    return format("%jump-table.{}", row.number);
  default:
    return row.name == "savePoint"      ? "the save point"
           : row.name == "restorePoint" ? "the restore point"
                                        : row.name;
  }
}

std::string_view nounOf(Table table) {
  constexpr std::array Nouns{"frame object", "virtual register", "register hint",
                             "constant",     "jump table",       "other row"};
  return table < Table::FrameObject ? Nouns.back()
                                    : Nouns.at(static_cast<std::size_t>(table) -
                                               static_cast<std::size_t>(Table::FrameObject));
}

std::string valueOf(const Property &row, const replay::State &state, const replay::Names &names) {
  std::string text;
  auto block = row.blocks.begin();
  for (const char letter : row.value)
    if (letter != trace::NumberHole || block == row.blocks.end())
      text += letter;
    else if (const trace::BlockId id = *block++; state.has(id))
      text += names.block(id);
    else
      text += "an erased block";
  return text;
}

std::string cut(std::string text) {
  constexpr std::size_t Longest = 160;
  const std::size_t space = text.size() > Longest ? text.rfind(' ', Longest) : std::string::npos;
  return space != std::string::npos ? text.erase(space) + " …" : text;
}

} // namespace

std::vector<std::string> propertyClauses(const replay::Cursor &cursor) {
  constexpr std::size_t MostNamed = 3;
  constexpr std::size_t ShortValue = 24;
  const auto &history = cursor.timeline().derived<replay::PropertyHistory>();
  std::vector<std::string> clauses;
  std::vector<std::string> others;
  std::map<std::pair<Table, std::string_view>, std::size_t> counts;
  for (const Property &row : cursor.step().properties)
    if (!isNamed(row))
      ++counts[{row.table, row.value.empty()                  ? "drops"
                           : history.formerOf(row) != nullptr ? "changes"
                                                              : "adds"}];
    else if (clauses.size() == MostNamed || row.value.empty() || row.value.size() > ShortValue ||
             row.name == "properties")
      others.push_back(row.name == "properties" || row.name == "attributes"
                           ? "the function's " + row.name
                           : nameOf(row));
    else
      clauses.push_back(
          format("sets {} to {}", nameOf(row), valueOf(row, cursor.state(), cursor.names())));
  if (!others.empty())
    clauses.push_back("changes " + listed(others));
  for (const auto &[what, count] : counts)
    clauses.push_back(format("{} {}", what.second, counted(count, nounOf(what.first))));
  return clauses;
}

std::vector<Detail> propertyDetails(const replay::Cursor &cursor, bool all) {
  constexpr std::size_t Most = 12;
  std::vector<Detail> details;
  std::size_t left = 0;
  for (const Property &row : cursor.step().properties) {
    if (!all &&
        (row.table == Table::Function || row.table == Table::Register || row.table == Table::Hint))
      continue;
    if (details.size() == Most) {
      ++left;
      continue;
    }
    const Property *former = cursor.timeline().derived<replay::PropertyHistory>().formerOf(row);
    const std::string was =
        former != nullptr ? cut(valueOf(*former, cursor.before(), cursor.namesBefore())) + " → "
                          : "";
    const std::string name = nameOf(row);
    details.push_back(
        {name.starts_with("the ") ? capitalized(name.substr(4)) : name,
         was + (row.value.empty() ? "none" : cut(valueOf(row, cursor.state(), cursor.names())))});
  }
  if (left > 0)
    details.push_back({"And", counted(left, "more change")});
  return details;
}

} // namespace cglens::analysis
