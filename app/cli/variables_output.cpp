#include "app/cli/variables_output.h"

#include "app/cli/invocation.h"
#include "app/cli/json.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/range_words.h"

namespace cglens::app {
namespace {

using analysis::Range;
using views::qt;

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

} // namespace

QJsonObject variableJson(const trace::FunctionTrace &function, trace::VariableId id) {
  const trace::Variable &variable = function.variables[id.index()];
  return {{"id", json(id)},
          {"name", json(variable.name)},
          {"origin", json(analysis::originOf(function, variable))}};
}

QJsonObject variablesJson(const replay::Cursor &cursor) {
  const analysis::VariableRanges all(cursor.timeline(), cursor.state());
  const auto convert = [&](const Range &range) { return rangeJson(all.code(), range); };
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

void printVariables(const replay::Cursor &cursor) {
  if (const std::string why = analysis::whyNoVariables(cursor.timeline(), cursor.index());
      !why.empty())
    return print(qt(why));
  const trace::FunctionTrace &function = cursor.timeline().function();
  const analysis::VariableRanges all(cursor.timeline(), cursor.state());
  forEachVariable(all, [&](trace::VariableId id, const auto &ranges, const auto &carried) {
    const trace::Variable &variable = function.variables[id.index()];
    print(qt(variable.name + " (" + analysis::originOf(function, variable) + ")"));
    if (ranges.empty())
      print("    It has no location.");
    for (const Range &range : ranges)
      print("    " + qt(explain(all.code(), range)));
    for (const Range &range : carried)
      print(
          "    Carried into " +
          qt(cursor.names().block(all.code().blocks()[all.code().blockAt(range.stretch.begin)].id) +
             ": " + explain(all.code(), range)));
  });
}

QJsonObject coverageJson(const replay::Timeline &timeline) {
  const auto &coverage = timeline.derived<analysis::Coverage>();
  const analysis::Covered total = coverage.total(timeline);
  return {{"unit", coverage.inBytes ? "bytes" : "instructions"},
          {"scope", total.scope},
          {"covered", total.covered},
          {"drops", jsonArray(total.losses, [&](const analysis::Loss &loss) {
             return QJsonObject{{"step", json(loss.step)},
                                {"pass", json(timeline.pass(loss.step).name)},
                                {"pass_instance", json(timeline.pass(loss.step).instance)},
                                {"size", loss.size}};
           })}};
}

void printCoverage(const replay::Timeline &timeline) {
  if (timeline.function().variables.empty())
    return print(qt(analysis::whyNoVariables(timeline, 0)));
  const analysis::Covered total = timeline.derived<analysis::Coverage>().total(timeline);
  print("In the end, variables have a location over " +
        qt(analysis::percent(total.shareAfter(timeline.last()))) +
        " of their scopes. Lost (inferred):");
  for (const analysis::Loss &loss : total.losses)
    print(qt(analysis::percent(loss.size / total.scope)).rightJustified(8) + "  " +
          (loss.step == 0 ? "in the input" : qt(timeline.pass(loss.step).spelling())));
}

} // namespace cglens::app
