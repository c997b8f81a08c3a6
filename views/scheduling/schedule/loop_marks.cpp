#include "views/scheduling/schedule/loop_marks.h"

namespace cglens::views {
namespace {

namespace event = trace::event;

void mark(Graph &graph, trace::UnitNumber unit, Mark how, const QString &tag) {
  graph.cards[unit].mark = how;
  graph.cards[unit].tag = tag;
  if (how != Mark::Scheduled && how != Mark::None)
    graph.focus.insert(graph.focus.begin(), unit);
}

void markBounds(Graph &graph, const event::PipelineBounds &bounds) {
  for (const trace::UnitNumber unit : bounds.users)
    mark(graph, unit, Mark::Pending, "resource");
  for (const trace::UnitNumber unit : bounds.recurrence)
    mark(graph, unit, Mark::Picked, graph.cards[unit].tag.isEmpty() ? "recurrence" : "both");
  for (std::size_t at = 0; at < bounds.recurrence.size(); ++at)
    for (Link &link : graph.links)
      if (link.from == bounds.recurrence[at] &&
          link.to == bounds.recurrence[(at + 1) % bounds.recurrence.size()])
        link.style = LinkStyle::Moved;
}

void markIssues(Graph &graph, const replay::ScheduleState &schedule,
                const std::vector<trace::Issue> &issues, bool whole) {
  std::map<trace::InstructionId, trace::UnitNumber> units;
  for (const trace::Unit *unit : schedule.units)
    units[unit->instruction] = unit->number;
  for (const trace::Issue &issue : issues)
    if (const auto unit = units.find(issue.instruction); unit != units.end())
      mark(graph, unit->second, whole ? Mark::None : Mark::Scheduled,
           whole ? QString("stage %1").arg(issue.stage) : QString("cycle %1").arg(issue.cycle));
}

} // namespace

void markLoop(Graph &graph, const replay::Cursor &then) {
  const replay::ScheduleState &schedule = then.state().schedule;
  for (const auto &[to, edge, distance] : schedule.region->carried)
    graph.links.push_back({.from = edge.unit,
                           .to = to,
                           .style = LinkStyle::Back,
                           .label = QString("%1 · distance %2").arg(edge.latency).arg(distance),
                           .ranks = false});
  if (const auto *bounds = then.step().as<event::PipelineBounds>()) {
    markBounds(graph, *bounds);
  } else if (const auto *attempt = then.step().as<event::PipelineTry>()) {
    markIssues(graph, schedule, attempt->issues, false);
    if (attempt->unit)
      mark(graph, *attempt->unit, Mark::Faulty, "no place");
  } else if (const auto *result = then.step().as<event::PipelineSchedule>()) {
    markIssues(graph, schedule, result->issues, true);
  }
}

Legend loopLegend() {
  return {{LinkStyle::Data, "data"},
          {LinkStyle::Chain, "order"},
          {LinkStyle::Back, "to a later iteration"},
          {LinkStyle::Moved, "recurrence"},
          {LinkStyle::Artificial, "artificial"},
          {{}, "Numbers are latencies."}};
}

} // namespace cglens::views
