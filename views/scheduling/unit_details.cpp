#include "views/scheduling/unit_details.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/scheduling/edge_words.h"
#include "engine/analysis/scheduling/occupancy.h"
#include "engine/analysis/scheduling/reasons.h"
#include "engine/analysis/scheduling/region_paths.h"

namespace cglens::views {
namespace {

constexpr std::size_t MostRows = 100;

template <class T, class Add>
void addRows(Article &article, const QString &title, const std::vector<T> &items, Add add) {
  if (!items.empty())
    article.section(title);
  for (std::size_t index = 0; index < std::min(items.size(), MostRows); ++index)
    add(items[index]);
  if (items.size() > MostRows)
    article.aside(
        QString("And %1 more; the command line lists them all.").arg(items.size() - MostRows));
}

QString commas(const std::vector<std::string> &words) {
  QStringList all;
  for (const std::string &word : words)
    all << qt(word);
  return all.join(", ");
}

QString textOf(const replay::Cursor &cursor, const trace::Unit &unit, const trace::Dependence &edge,
               std::uint32_t distance = 0) {
  const std::string why = analysis::whyEdge(cursor, unit, edge);
  return qt(fmt::format(
      "{}, {}{}{}", replay::describe(edge), analysis::meaningOf(edge.source),
      distance > 0 ? fmt::format(", {} later", analysis::counted(distance, "iteration")) : "",
      why.empty() ? "" : ". " + why));
}

} // namespace

void describeUnit(Article &article, const replay::Cursor &cursor, const trace::Unit &unit) {
  const analysis::RegionPaths paths = analysis::pathsOf(cursor.state().schedule);
  article.fact("Latency",
               QString("%1, %2").arg(unit.latency).arg(qt(analysis::meaningOf(unit.source))));
  article.fact("Depth, height",
               QString("%1, %2").arg(paths.depth[unit.number]).arg(paths.height[unit.number]) +
                   (paths.isCritical(unit.number) ? ", on the critical path" : ""));
  if (unit.preference != trace::Preference::None)
    article.fact("Prefers", qt(analysis::nameOf(unit.preference)));
  article.fact("Flags", commas(analysis::flagsOf(unit)));
  article.fact("Resources",
               commas(analysis::resourcesOf(unit, cursor.timeline().subtarget(cursor.state()))));
  addRows(article, "Comes after", unit.preds, [&](const trace::Dependence &edge) {
    article.fact(qt(replay::unitName(edge.unit)), textOf(cursor, unit, edge));
  });
  for (const auto &[to, edge, distance] : cursor.state().schedule.region->carried)
    if (to == unit.number)
      article.fact(qt(replay::unitName(edge.unit)), textOf(cursor, unit, edge, distance));
}

void describeEdge(Article &article, const replay::Cursor &cursor, trace::UnitNumber from,
                  const trace::Unit &to) {
  for (const trace::Dependence &edge : to.preds)
    if (edge.unit == from)
      article.paragraph(textOf(cursor, to, edge));
  for (const trace::CarriedEdge &carried : cursor.state().schedule.region->carried)
    if (carried.to == to.number && carried.edge.unit == from)
      article.paragraph(textOf(cursor, to, carried.edge, carried.distance));
}

void describeOccupancyLimit(Article &article, const replay::Cursor &cursor) {
  const auto &limit = cursor.timeline().derived<analysis::OccupancyLimit>();
  const auto *remark = cursor.step().as<trace::event::Remark>();
  if (limit.stage == nullptr ||
      (cursor.index() != cursor.timeline().last() && cursor.index() != limit.step &&
       cursor.index() != cursor.timeline().outermost(limit.step) &&
       (remark == nullptr || remark->name != "Occupancy")))
    return;
  article.link("What limits occupancy?",
               analysis::Cause{.step = limit.step, .subject = limit.stage->peak}, qt(limit.summary),
               false);
}

void describePick(Article &article, const replay::Cursor &cursor,
                  const trace::event::SchedPick &pick) {
  addRows(article, "Comparisons, in order", pick.comparisons, [&](const trace::Comparison &one) {
    const std::string values = analysis::valuesOf(one);
    article.fact(qt(replay::unitName(one.winner) + " over " + replay::unitName(one.loser)),
                 qt(trace::spelling(one.reason)) + qt(values.empty() ? "" : ": " + values));
  });
  addRows(article, "Pending", pick.pending, [&](const trace::Waiting &one) {
    article.fact(qt(cursor.names().unit(one.unit)), qt(analysis::explain(one)));
  });
  std::vector<std::string> ready;
  ready.reserve(pick.ready.size());
  for (const trace::UnitNumber unit : pick.ready)
    ready.push_back(replay::unitName(unit));
  article.aside(ready.empty() ? "It was taken without being ready."
                              : qt("Ready: " + analysis::listed(ready, 16) + "."));
}

} // namespace cglens::views
