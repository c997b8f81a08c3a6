#include "views/variables/ranges/variables_scene.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/variables/range_words.h"
#include "views/canvas/code_rows.h"
#include "views/flow/change_details.h"
#include "views/variables/ranges/lanes.h"

namespace cglens::views {
namespace {

using analysis::Position;
using analysis::Range;
using analysis::Spot;
using analysis::Status;

Bar barOf(const analysis::LinearCode &code, const Range &range, const analysis::Part &part) {
  constexpr std::array Colours{&Theme::blue, &Theme::green, &Theme::amber, &Theme::violet,
                               &Theme::teal};
  return {.style = range.inferred ? Bar::Style::Inferred : Bar::Style::Known,
          .colour = Colours.at(static_cast<std::size_t>(part.kind)),
          .label = qt(part.location),
          .detail = range.bytes ? qt(analysis::spell(*range.bytes)) : "",
          .ending = qt(analysis::briefEnd(range)),
          .tooltip = qt(analysis::explain(code, range)),
          .cause = range.closer != analysis::Nowhere ? std::optional<Thing>(code[range.closer].id)
                                                     : std::nullopt,
          .opener =
              range.opener != analysis::Nowhere ? code[range.opener].id : trace::InstructionId()};
}

Bar gapOf(Status::Kind kind, bool propagated) {
  if (!propagated && (kind == Status::Kind::Clobbered || kind == Status::Kind::Differs))
    return {.style = Bar::Style::Unassigned,
            .colour = &Theme::dim,
            .label = "not settled",
            .tooltip = "No range reaches here yet. livedebugvalues may find the value in a copy or "
                       "a stack slot."};
  if (kind == Status::Kind::Unassigned)
    return {.style = Bar::Style::Unassigned,
            .colour = &Theme::dim,
            .label = "not assigned",
            .tooltip = "Some path leads here that gives it no value."};
  if (kind == Status::Kind::Differs)
    return {.style = Bar::Style::Gap,
            .colour = &Theme::red,
            .label = "paths differ",
            .tooltip = "The paths that lead here have it in different places."};
  return {.style = Bar::Style::Gap,
          .colour = &Theme::red,
          .label = "no location",
          .tooltip = "It is in scope here, but has no location."};
}

class Builder : public std::enable_shared_from_this<Builder> {
public:
  Builder(const replay::Cursor &cursor, const SceneOptions &options)
      : plan_(cursor, options), cursor_(plan_.code().cursor()),
        function_(cursor.timeline().function()), ranges_(cursor.timeline(), cursor_.state()),
        code_(ranges_.code()),
        words_(options.filter.split(QRegularExpression("[ ,]+"), Qt::SkipEmptyParts)),
        showDebug_(options.showDebug) {}

  Scene ofCode() {
    listCode();
    std::map<trace::ScopeId, LaneGroup> byScope;
    std::size_t shown = 0;
    for (std::size_t index = 0; index < function_.variables.size() && code_.size() > 0; ++index)
      shown += isWanted(index) && addLanes(trace::VariableId(index), byScope) ? 1 : 0;
    std::vector<std::pair<trace::ScopeId, LaneGroup>> sorted(
        std::make_move_iterator(byScope.begin()), std::make_move_iterator(byScope.end()));
    std::ranges::sort(sorted, {},
                      [](const auto &one) { return std::pair(one.second.firstRow, one.first); });
    std::vector<LaneGroup> groups(sorted.size());
    std::ranges::transform(sorted, groups.begin(), [](auto &one) { return std::move(one.second); });
    Rows rows = rowsOfCode();
    const std::optional<std::size_t> focus = rowOf(placeOf(cursor_), rows);
    return finish(
        std::move(rows), focus, std::move(groups),
        headingOf({analysis::counted(shown, words_.isEmpty() ? "variable" : "matching variable"),
                   ranges_.isFinal() ? "DWARF's entries" : "by LLVM's rules"}),
        cursor_.state().level == trace::Level::Ir ? "IR" : "code");
  }

  Scene ofDag() {
    std::vector<Row> rows;
    LaneGroup group{.label = "the DAG of " + qt(cursor_.names().block(cursor_.state().dag.block))};
    for (std::size_t index = 0; index < function_.variables.size(); ++index) {
      if (!isWanted(index))
        continue;
      Lane lane = laneOf({trace::VariableId(index)});
      for (const Range &range : ranges_.inDag(trace::VariableId(index))) {
        const trace::Node *node = cursor_.state().dag.find(range.node);
        const bool lost = range.reason != analysis::EndReason::NotEmitted;
        Bar &bar = lane.bars.emplace_back(lost ? gapOf(Status::Kind::Faulty, false)
                                               : barOf(code_, range, range.parts.front()));
        bar.firstRow = bar.lastRow = group.lastRow = rows.size();
        bar.tooltip = qt(analysis::explain(code_, range));
        rows.push_back({node != nullptr ? Line{.text = qt(cursor_.names().text(*node)),
                                               .mark = lost ? Mark::Removed : Mark::None,
                                               .thing = node->id,
                                               .opcode = qt(node->opcode)}
                                        : Line{"no node", Tone::Faint}});
      }
      if (!lane.bars.empty())
        group.lanes.push_back(std::move(lane));
    }
    if (group.lanes.empty())
      return {QString(words_.isEmpty()
                          ? "This DAG has no debug values."
                          : "This DAG has no debug values of a variable with such a name.")};
    return finish(std::move(rows), {}, {std::move(group)},
                  "The DAG's debug values, as of its latest phase", "dag");
  }

private:
  bool isWanted(std::size_t variable) const {
    const QString name = qt(function_.variables[variable].name);
    return words_.isEmpty() || std::ranges::any_of(words_, [&](const QString &word) {
             return name.contains(word, Qt::CaseInsensitive);
           });
  }

  Scene finish(Rows rows, std::optional<std::size_t> focus, std::vector<LaneGroup> groups,
               const QString &heading, const QString &subject) {
    Legend legend{{&Theme::blue, "register"},  {&Theme::green, "memory"},
                  {&Theme::amber, "constant"}, {&Theme::violet, "entry value"},
                  {&Theme::teal, "computed"},  {&Theme::red, "gap in its scope"}};
    if (std::ranges::any_of(code_.values(), [&](Position value) {
          return spoilerOf(cursor_, code_[value].id) != nullptr;
        }))
      legend.insert(legend.begin(), {&Theme::pink, "≠ holds another value"});
    if (!code_.isPropagated())
      legend.push_back({{}, "dashed: inferred"});
    return {std::make_shared<Lanes>(std::move(rows), focus, std::move(groups)), heading,
            "variables " + subject, legend};
  }

  /// A hidden instruction is given the row of the next one that shows.
  void listCode() {
    const replay::State &state = cursor_.state();
    spans_.assign(code_.size(), {SIZE_MAX, 0});
    for (const analysis::LinearCode::Block &block : code_.blocks()) {
      plan_.add({CodeRows::Entry::Part::Heading, block.id});
      for (const trace::InstructionId id : state[block.id].code) {
        auto &[first, end] = spans_[code_.positionOf(id)];
        first = std::min(first, plan_.entries().size());
        if (showDebug_ || !state.is(id, trace::Instruction::Debug))
          plan_.add({CodeRows::Entry::Part::Instruction, block.id, id});
        end = plan_.entries().size();
      }
    }
  }

  Rows rowsOfCode() const {
    std::unordered_map<trace::InstructionId, std::uint64_t> offsets;
    for (Position at = 0; const analysis::Bytes bytes : analysis::bytesOf(code_))
      if (const trace::InstructionId id = code_[at++].id; bytes.end > bytes.begin)
        offsets[id] = bytes.begin;
    return plan_.finish([offsets = std::move(offsets)](const CodeRows::Entry &entry,
                                                       const CodeLines &code) {
      const trace::InstructionId id = entry.instruction;
      if (!id)
        return CodeRows::plainRow(entry, code);
      const replay::Cursor &cursor = code.cursor();
      Row row{{.text = qt(cursor.names().text(id)),
               .tone = cursor.state().is(id, trace::Instruction::Meta) ? Tone::Faint : Tone::Code,
               .mark = markOf(cursor.changes().of(id)),
               .thing = id,
               .opcode = qt(cursor.state()[id].opcode)}};
      if (row.line.mark == Mark::Edited)
        row.line.former = qt(cursor.namesBefore().text(id));
      code.style().apply(row.line);
      if (const auto offset = offsets.find(id); offset != offsets.end())
        row.gutter = "0x" + QString::number(offset->second, 16);
      return row;
    });
  }

  void place(std::vector<Bar> &bars, Bar bar, analysis::Stretch stretch) const {
    if (stretch.begin >= stretch.end ||
        spans_[stretch.begin].first >= spans_[stretch.end - 1].second)
      return;
    // An entry of DWARF begins where the instruction before it ends.
    while (ranges_.isFinal() &&
           stretch.begin > code_.blocks()[code_.blockAt(stretch.begin)].begin &&
           !code_.emitsCode(stretch.begin - 1))
      --stretch.begin;
    bar.label = plan_.code().style().registerName(bar.label);
    bar.firstRow = spans_[stretch.begin].first;
    bar.lastRow = spans_[stretch.end - 1].second - 1;
    bars.push_back(std::move(bar));
  }

  Bar judged(Bar bar) const {
    if (const analysis::flow::Change *change = spoilerOf(cursor_, bar.opener)) {
      bar.colour = &Theme::pink;
      bar.wrong = true;
      bar.detail.clear();
      bar.tooltip = QString("Wrong since %1, step %2: %3\n\n%4")
                        .arg(qt(cursor_.timeline().pass(change->step).spelling()),
                             QString::number(change->step), qt(change->summary), bar.tooltip);
    }
    return bar;
  }

  Lane laneOf(const analysis::Piece &piece) const {
    const trace::Variable &variable = function_.variables[piece.variable.index()];
    return {piece.variable, qt(variable.name),
            piece.fragment ? qt(analysis::spell(*piece.fragment))
                           : QString("%1, line %2")
                                 .arg(variable.argument != 0 ? "parameter" : "local")
                                 .arg(variable.line)};
  }

  void addGaps(std::vector<Bar> &bars, const analysis::Piece &piece,
               std::vector<analysis::Stretch> covered) const {
    std::ranges::sort(covered, {}, &analysis::Stretch::begin);
    auto next = covered.begin();
    for (const analysis::Stretch scope :
         ranges_.scopes().visible(function_.variables[piece.variable.index()].scope)) {
      analysis::Stretch gap;
      Status::Kind kind = Status::Kind::Covered;
      for (Position at = scope.begin; at <= scope.end; ++at) {
        if (at < scope.end && !code_.emitsCode(at))
          continue;
        next =
            std::find_if(next, covered.end(), [&](analysis::Stretch one) { return one.end > at; });
        const Status::Kind now = at == scope.end || (next != covered.end() && next->begin <= at)
                                     ? Status::Kind::Covered
                                     : ranges_.statusOf(piece, Spot::at(code_, at)).kind;
        if (now != kind && kind != Status::Kind::Covered)
          place(bars, gapOf(kind, code_.isPropagated()), gap);
        gap = {std::exchange(kind, now) == now ? gap.begin : at, at + 1};
      }
    }
  }

  std::vector<Bar> barsOf(const analysis::Piece &piece) const {
    std::vector<Bar> bars;
    std::vector<analysis::Stretch> covered;
    for (const std::vector<Range> &ranges : {ranges_.of(piece.variable), ranges_.carried(piece)})
      for (const Range &range : ranges)
        for (const analysis::Part &part : range.parts)
          if (analysis::overlap(part.fragment, piece.fragment))
            place(bars, judged(barOf(code_, range, part)), covered.emplace_back(range.stretch));
    addGaps(bars, piece, std::move(covered));
    return bars;
  }

  /// Gives the group room for any bar that the variable may turn out to have.
  void widenFor(trace::VariableId id, LaneGroup &group) const {
    const auto takeIn = [&](Position at) {
      const analysis::LinearCode::Block &block = code_.blocks()[code_.blockAt(at)];
      group.firstRow = std::min(group.firstRow, spans_[block.begin].first);
      group.lastRow = std::max(group.lastRow, spans_[block.end - 1].second - 1);
    };
    std::ranges::for_each(ranges_.valuesOf(id), takeIn);
    for (const auto [begin, end] : ranges_.scopes().visible(function_.variables[id.index()].scope))
      takeIn(begin), takeIn(end - 1);
    if (ranges_.isFinal())
      for (const analysis::DwarfEntry &entry : ranges_.entriesOf(id))
        takeIn(entry.stretch.begin), takeIn(entry.stretch.end - 1);
  }

  /// False for a variable that has neither code in its scope nor a range.
  bool addLanes(trace::VariableId id, std::map<trace::ScopeId, LaneGroup> &groups) const {
    const trace::ScopeId scope = function_.variables[id.index()].scope;
    const auto visible = ranges_.scopes().visible(scope);
    if (visible.empty() && ranges_.of(id).empty())
      return false;
    const auto [entry, isNew] = groups.try_emplace(scope);
    LaneGroup &group = entry->second;
    if (isNew) {
      group = {scope ? qt(analysis::nameOf(function_.scopes[scope.index()])) : QString(),
               scope && function_.scopes[scope.index()].inlinedAt, plan_.entries().size() - 1};
      if (!visible.empty())
        std::tie(group.firstRow, group.lastRow) =
            std::pair(visible.front().begin == 0 ? 0 : spans_[visible.front().begin].first,
                      spans_[visible.back().end - 1].second - 1);
    }
    const bool isLong = plan_.entries().size() > Rows::Few;
    if (isLong)
      widenFor(id, group);
    for (const analysis::Piece &piece : code_.outline().piecesOf(id)) {
      Lane &lane = group.lanes.emplace_back(laneOf(piece));
      if (isLong)
        lane.fill = [self = shared_from_this(), &piece] { return self->barsOf(piece); };
      else
        lane.bars = barsOf(piece);
      for (const Bar &bar : lane.bars)
        std::tie(group.firstRow, group.lastRow) =
            std::pair(std::min(group.firstRow, bar.firstRow), std::max(group.lastRow, bar.lastRow));
    }
    group.lastRow = std::max(group.firstRow, group.lastRow);
    return true;
  }

  CodeRows plan_;
  const replay::Cursor &cursor_;
  const trace::FunctionTrace &function_;
  analysis::VariableRanges ranges_;
  const analysis::LinearCode &code_;
  QStringList words_; ///< A variable is shown if its name has any of them.
  bool showDebug_;
  std::vector<std::pair<std::size_t, std::size_t>> spans_; ///< The rows of each position.
};

} // namespace

Scene variablesScene(const replay::Cursor &cursor, const SceneOptions &options) {
  if (const std::string why = analysis::whyNoVariables(cursor.timeline(), cursor.index());
      !why.empty())
    return {qt(why)};
  const auto builder = std::make_shared<Builder>(cursor, options);
  return analysis::isInDag(cursor.timeline(), cursor.state()) ? builder->ofDag()
                                                              : builder->ofCode();
}

} // namespace cglens::views
