// The Variables view, and what `show` gives of it.
#include "views/flow/change_details.h"
#include "views/registry.h"

#include "engine/analysis/variables/range_words.h"
#include "views/session.h"
#include "views/variables/ranges/variables_scene.h"
#include "views/variables/variable_json.h"

namespace cglens::views {

namespace {

using analysis::Range;

void addFragment(QJsonObject &object, const std::optional<trace::Fragment> &fragment) {
  if (fragment)
    object["fragment"] =
        QJsonObject{{"offset", json(fragment->offset)}, {"bits", json(fragment->bits)}};
}

QJsonObject rangeJson(const analysis::LinearCode &code, const Range &range) {
  QJsonObject object{
      {"location", json(range.parts.size() == 1 ? range.parts[0].location : locationOf(range))},
      {"end_reason", json(nameOf(range.reason))},
      {"opened_by", json(code.idAt(range.opener))},
      {"ended_by", json(code.idAt(range.closer))},
      {"inferred", range.inferred},
      {"summary", json(explain(code, range))},
      {"parts", jsonArray(range.parts, [](const analysis::Part &part) {
         QJsonObject one{{"location", json(part.location)}};
         addFragment(one, part.fragment);
         return one;
       })}};
  if (range.bytes) {
    object["begin"] = json(range.bytes->begin);
    object["end"] = json(range.bytes->end);
  }
  if (range.parts.size() == 1)
    addFragment(object, range.parts[0].fragment);
  if (range.node)
    object["node_id"] = json(range.node);
  return object;
}

/// Calls `use(id, ranges, carried)` for each variable.
template <class Use> void forEachVariable(const analysis::VariableRanges &all, Use use) {
  const analysis::LinearCode &code = all.code();
  const bool inDag = analysis::isInDag(code.timeline(), code.state());
  for (std::size_t index = 0; index < code.timeline().function().variables.size(); ++index) {
    const trace::VariableId id(index);
    std::vector<Range> carried;
    for (const analysis::Piece &piece :
         inDag ? std::span<const analysis::Piece>() : code.outline().piecesOf(id))
      std::ranges::move(all.carried(piece), std::back_inserter(carried));
    use(id, inDag ? all.inDag(id) : all.of(id), carried);
  }
}

QJsonObject variablesJson(const replay::Cursor &cursor) {
  const analysis::VariableRanges all(cursor.timeline(), cursor.state());
  const auto convert = [&](const Range &range) {
    QJsonObject object = rangeJson(all.code(), range);
    if (const analysis::flow::Change *change = spoilerOf(cursor, all.code().idAt(range.opener)))
      object["wrong_since"] = json(change->step);
    return object;
  };
  QJsonArray variables;
  forEachVariable(all, [&](trace::VariableId id, const auto &ranges, const auto &carried) {
    QJsonObject object = variableJson(cursor.timeline().function(), id);
    object["ranges"] = jsonArray(ranges, convert);
    object["carried"] = jsonArray(carried, convert);
    variables.append(object);
  });
  const std::string why = analysis::whyNoVariables(cursor.timeline(), cursor.index());
  return {{"variables", variables},
          {"dwarf", all.isFinal()},
          {"notice", why.empty() ? QJsonValue() : json(why)}};
}

QStringList variablesText(const replay::Cursor &cursor) {
  QStringList lines;
  if (const std::string why = analysis::whyNoVariables(cursor.timeline(), cursor.index());
      !why.empty())
    return {qt(why)};
  const trace::FunctionTrace &function = cursor.timeline().function();
  const analysis::VariableRanges all(cursor.timeline(), cursor.state());
  forEachVariable(all, [&](trace::VariableId id, const auto &ranges, const auto &carried) {
    const trace::Variable &variable = function.variables[id.index()];
    lines.append(qt(variable.name + " (" + analysis::originOf(function, variable) + ")"));
    if (ranges.empty())
      lines.append("    It has no location.");
    for (const Range &range : ranges) {
      lines.append("    " + qt(explain(all.code(), range)));
      if (const analysis::flow::Change *change = spoilerOf(cursor, all.code().idAt(range.opener)))
        lines.back() +=
            QString(" That place holds another value, since step %1.").arg(change->step);
    }
    for (const Range &range : carried)
      lines.append(
          "    Carried into " +
          qt(cursor.names().block(all.code().blocks()[all.code().blockAt(range.stretch.begin)].id) +
             ": " + explain(all.code(), range)));
  });
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Variables>() {
  return {
      .name = "variables",
      .title = "Variables",
      .place = Place::Second,
      .subject = trace::Subject::Variables,
      .make = variablesScene,
      .json = variablesJson,
      .text = variablesText,
      .leads = {Topic::Variables},
      .growsPane = true,
      .wide = true,
      .filter = "Filter variables",
      .staysOnShow =
          [](const Session &session) { return session.selected<trace::VariableId>().has_value(); },
      .notInLogs = "the variables and their scopes"};
}

} // namespace cglens::views
