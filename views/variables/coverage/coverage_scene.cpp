#include "views/variables/coverage/coverage_scene.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/range_words.h"
#include "views/variables/coverage/coverage_chart.h"

namespace cglens::views {
namespace {

using Columns = std::vector<CoverageChart::Column>;

std::size_t columnOf(const Columns &columns, replay::StepIndex step) {
  return std::min(static_cast<std::size_t>(
                      std::ranges::lower_bound(columns, step, {}, &CoverageChart::Column::step) -
                      columns.begin()),
                  columns.size() - 1);
}

Series seriesOf(const QString &name, QColor Theme::*colour, const analysis::Covered &covered,
                const Columns &columns) {
  Series series{name, colour};
  for (const CoverageChart::Column &column : columns)
    series.shares.push_back(covered.shareAfter(column.step));
  for (const analysis::Loss &loss : covered.losses)
    series.drops.push_back({columnOf(columns, loss.step),
                            loss.step,
                            {},
                            qt(analysis::percent(loss.size / covered.scope)),
                            qt(loss.summary)});
  return series;
}

/// A drop of the whole function leads to its largest loss.
void nameLargest(Drop &drop, const replay::Timeline &timeline, const analysis::Coverage &coverage) {
  const replay::StepIndex pass = drop.step;
  std::set<std::size_t> losers;
  const analysis::Loss *largest = nullptr;
  for (std::size_t index = 0; index < coverage.variables.size(); ++index)
    for (const analysis::Loss &loss : coverage.variables[index].losses)
      if (timeline.outermost(loss.step) == pass) {
        losers.insert(index);
        if (largest == nullptr || loss.size > largest->size)
          std::tie(largest, drop.variable, drop.step) =
              std::tuple(&loss, trace::VariableId(index), loss.step);
      }
  if (largest != nullptr)
    drop.text =
        qt(timeline.function().variables[drop.variable.index()].name +
           (losers.size() > 1 ? " (the largest of " + std::to_string(losers.size()) + " variables)"
                              : "") +
           ": " + largest->summary);
}

} // namespace

Scene coverageScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::Timeline &timeline = cursor.timeline();
  if (timeline.function().variables.empty())
    return {qt(analysis::whyNoVariables(timeline, 0))};
  const auto &coverage = timeline.derived<analysis::Coverage>();
  const analysis::Covered total = coverage.total(timeline);
  Columns columns;
  for (const replay::StepIndex step : timeline.children(std::nullopt))
    if (!timeline.isIdle(step) || std::ranges::count(total.losses, step, &analysis::Loss::step) > 0)
      columns.push_back({step == 0 ? "input" : qt(timeline.pass(step).spelling()), step});

  std::vector<Series> series;
  for (const Thing &thing : options.highlight)
    if (const auto *id = std::get_if<trace::VariableId>(&thing)) {
      series.push_back(seriesOf(qt(timeline.function().variables[id->index()].name), &Theme::pink,
                                coverage.variables[id->index()], columns));
      for (Drop &drop : series.back().drops)
        drop.variable = *id;
    }
  series.push_back(seriesOf("all variables", &Theme::blue, total, columns));
  for (Drop &drop : series.back().drops)
    nameLargest(drop, timeline, coverage);
  const std::size_t current = columnOf(columns, cursor.index());
  return {
      .content = std::make_shared<CoverageChart>(std::move(columns), current, std::move(series)),
      .heading = "Inferred from the final code",
      .subject = "coverage",
      .legend = {{{},
                  QString("The share of the scope's final %1 for which the value is not yet lost.")
                      .arg(coverage.inBytes ? "bytes" : "instructions")},
                 {{}, "Click a drop to go to its step.", true}},
      .followsSelection = true};
}

} // namespace cglens::views
