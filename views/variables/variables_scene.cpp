#include "views/variables/variables_scene.h"

#include "engine/analysis/variable_ranges.h"
#include "engine/analysis/wording.h"
#include "views/canvas/code_lines.h"
#include "views/variables/lanes.h"

namespace cglens::views {
namespace {

using RowIndex = std::unordered_map<trace::InstructionId, std::size_t>;

/// A hidden instruction is given the row of the next one that shows.
std::vector<Row> finalRows(const replay::Cursor &end, bool showDebug, RowIndex &rowOf) {
  const replay::State &state = end.state();
  const auto bytes = analysis::instructionBytes(end.timeline(), state);
  std::vector<Row> rows;
  for (const trace::BlockId block : state.layout(trace::Level::Machine)) {
    rows.push_back(
        {{qt(end.names().heading(block)) + ":", Tone::Strong, Mark::None, block}, {}, true});
    for (const trace::InstructionId id : state[block].code) {
      const trace::Instruction &instruction = state[id];
      rowOf[id] = rows.size();
      if (instruction.is(trace::Instruction::Debug) && !showDebug)
        continue;
      Row &row = rows.emplace_back(
          Row{{.text = qt(end.names().text(id)),
               .tone = instruction.is(trace::Instruction::Meta) ? Tone::Faint : Tone::Code,
               .thing = id,
               .opcode = qt(instruction.opcode)}});
      shorten(row.line, true);
      if (const auto span = bytes.find(id);
          span != bytes.end() && span->second.end > span->second.begin)
        row.gutter = "0x" + QString::number(span->second.begin, 16);
    }
  }
  return rows;
}

QColor Theme::*colourOf(const std::string &location) {
  if (location.starts_with("constant"))
    return &Theme::amber;
  if (location.starts_with("entry value"))
    return &Theme::violet;
  return location.starts_with('[') ? &Theme::green : &Theme::blue;
}

Bar barOf(const analysis::Range &range, const replay::Cursor &end, RowIndex &rowOf,
          std::size_t rows) {
  const bool replaced = range.reason == analysis::EndReason::LaterValue ||
                        range.reason == analysis::EndReason::Undefined;
  const std::size_t first = std::min(rowOf[range.opener], rows - 1);
  const std::size_t last = range.closer ? rowOf[range.closer] - (replaced ? 1 : 0) : rows - 1;
  return {first,
          std::clamp(last, first, rows - 1),
          colourOf(range.location),
          qt(range.location),
          range.bytes ? qt(analysis::spell(*range.bytes)) : "",
          qt(analysis::briefEnd(range)),
          qt(analysis::explain(end.timeline(), end.state(), range))};
}

QString whyNoVariables(const replay::Cursor &end) {
  if (!end.timeline().function().variables.empty())
    return "LLVM made no variable history for this function: the run did not reach the assembly "
           "printer, or no debug value was left by then.";
  return "This function has no variables in its debug info. Compile with -g to see where they "
         "live.";
}

} // namespace

Scene variablesScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::Timeline &timeline = cursor.timeline();
  const replay::Cursor end(cursor.sharedTimeline(), timeline.last());
  const auto variables = analysis::variableRanges(timeline, end.state());
  RowIndex rowOf;
  std::vector<Row> rows = finalRows(end, options.showDebug, rowOf);
  if (variables.empty() || rows.empty())
    return {whyNoVariables(end)};

  std::vector<Lane> lanes;
  for (const auto &[id, ranges] : variables) {
    const trace::Variable &variable = timeline.function().variables[id.index()];
    const QString origin = qt(analysis::originOf(timeline.function(), variable));
    std::map<std::uint64_t, Lane> byFragment;
    for (const analysis::Range &range : ranges) {
      const Lane fresh{id, qt(variable.name),
                       range.fragment ? qt(analysis::spell(*range.fragment)) : origin};
      byFragment.try_emplace(range.fragment ? range.fragment->offset + 1 : 0, fresh)
          .first->second.bars.push_back(barOf(range, end, rowOf, rows.size()));
    }
    if (ranges.empty())
      lanes.push_back({id, qt(variable.name), "has no location"});
    for (auto &entry : byFragment)
      lanes.push_back(std::move(entry.second));
  }
  return {std::make_shared<Lanes>(std::move(rows), std::move(lanes)),
          qt(analysis::counted(variables.size(), "variable") + " in the final code"),
          "variables",
          {{&Theme::blue, "register"},
           {&Theme::green, "memory"},
           {&Theme::amber, "constant"},
           {&Theme::violet, "entry value"}}};
}

} // namespace cglens::views
