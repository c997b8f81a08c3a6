#include "views/scheduling/schedule/schedule_scene.h"

#include "engine/analysis/narration/absence.h"
#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"
#include "engine/trace/walk.h"
#include "views/scheduling/region_cursor.h"
#include "views/scheduling/schedule/loop_marks.h"

#include "views/canvas/code_style.h"
#include <QRegularExpression>

namespace cglens::views {
namespace {

namespace event = trace::event;
using trace::DependenceKind;

LinkStyle styleOf(DependenceKind kind) {
  if (kind == DependenceKind::Data)
    return LinkStyle::Data;
  if (kind == DependenceKind::Anti || kind == DependenceKind::Output)
    return LinkStyle::Anti;
  return kind == DependenceKind::Order ? LinkStyle::Chain : LinkStyle::Artificial;
}

Card cardOf(const trace::Unit &unit, const replay::Cursor &cursor, const CodeStyle &style,
            bool open) {
  const replay::State &state = cursor.state();
  Card card{.thing = UnitId{state.schedule.region->id, unit.number},
            .title = qt(replay::unitName(unit.number)),
            .aside = QString("latency %1").arg(unit.latency)};
  card.wide = open;
  for (const trace::NodeId id : unit.nodes)
    if (const trace::Node *node = state.dag.find(id))
      card.lines.push_back(
          {.text = qt(open ? cursor.names().text(*node) : cursor.names().brief(*node)),
           .thing = id,
           .opcode = qt(node->opcode),
           .glued = id != unit.nodes.back()});
  if (unit.instruction) {
    Line &line = card.lines.emplace_back(Line{.text = qt(cursor.names().text(unit.instruction)),
                                              .thing = unit.instruction,
                                              .opcode = qt(state[unit.instruction].opcode)});
    style.apply(line);
  }
  for (Line &line : std::span(card.lines).first(card.lines.size() - (unit.instruction ? 1 : 0)))
    style.nameRegisters(line);
  if (!unit.copy.empty())
    card.lines.push_back({.text = qt("COPY " + unit.copy), .opcode = "COPY"});
  return card;
}

void markUnits(Graph &graph, const replay::Cursor &cursor) {
  const auto mark = [&](trace::UnitNumber unit, Mark how, const QString &tag) {
    graph.cards[unit].mark = how;
    graph.cards[unit].tag = tag;
    if (how != Mark::Scheduled)
      graph.focus.push_back(unit);
  };
  int ordinal = 0;
  for (const event::SchedPick *pick : cursor.state().schedule.picks)
    mark(pick->unit, Mark::Scheduled, QString("pick %1").arg(++ordinal));

  const trace::Step &step = cursor.step();
  if (const auto *pick = step.as<event::SchedPick>()) {
    mark(pick->unit, Mark::Picked, wordOf(Mark::Picked));
    for (const trace::UnitNumber unit : pick->ready)
      if (unit != pick->unit)
        mark(unit, Mark::Ready, wordOf(Mark::Ready));
  } else if (const auto *emit = step.as<event::SchedEmit>(); emit != nullptr && emit->unit) {
    mark(*emit->unit, Mark::Picked, "emitted");
  } else if (const auto *move = step.as<event::SchedMove>()) {
    for (const trace::UnitNumber unit : move->units)
      mark(unit, Mark::Moved, wordOf(Mark::Moved));
  } else if (const auto *stage = step.as<event::SchedStage>()) {
    for (const trace::Unit *unit : cursor.state().schedule.units)
      if (unit->instruction == stage->peak)
        mark(unit->number, Mark::Picked, "peak");
  } else if (const auto *backtrack = step.as<event::SchedBacktrack>()) {
    for (const trace::UnitNumber unit : backtrack->units)
      mark(unit, Mark::Removed, "undone");
  } else if (step.schedule && step.as<event::SchedBuild>() == nullptr) {
    for (const trace::Unit &unit : step.schedule->units)
      if (unit.number >= cursor.before().schedule.units.size())
        mark(unit.number, Mark::Added, wordOf(Mark::Added));
  }
  for (const trace::Waiting &waiting : trace::partsOf<trace::Waiting>(step.event))
    mark(waiting.unit, Mark::Pending,
         waiting.obstacle == trace::Obstacle::LiveRegister ? "blocked" : "pending");
}

std::string nameOf(const trace::Region &region) {
  if (!region.stage.empty())
    return region.stage;
  return region.strategy.empty() || region.scheduler == "window-scheduler" ? region.scheduler
                                                                           : region.strategy;
}

void markOffer(Graph &graph, const std::map<trace::UnitNumber, Mark> &offered) {
  graph.focus.clear();
  for (std::size_t index = 0; index < graph.cards.size(); ++index) {
    Card &card = graph.cards[index];
    if (const auto one = offered.find(static_cast<trace::UnitNumber>(index));
        one != offered.end() && one->second != Mark::None) {
      card.mark = one->second;
      card.tag = wordOf(card.mark);
      graph.focus.push_back(index);
    } else if (card.mark == Mark::Ready || card.mark == Mark::Pending) {
      card.mark = Mark::None;
      card.tag.clear();
    }
  }
}

} // namespace

Scene scheduleScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  if (schedule.region == nullptr)
    return {qt(analysis::whyNoRegion(cursor.timeline()))};
  if (schedule.units.empty())
    return {QString("There are no units at this step. The DAG view shows the nodes.")};

  const RegionCursor then(cursor);
  Graph graph{.tagRoom = 72};
  const CodeStyle style(*then, options.fullPrint || options.openUnits);
  for (const trace::Unit *unit : schedule.units) {
    graph.cards.push_back(cardOf(*unit, *then, style, options.fullPrint || options.openUnits));
    for (const trace::Dependence &edge : unit->preds)
      graph.links.push_back(
          {edge.unit, unit->number, styleOf(edge.kind),
           QString::number(edge.latency) +
               (edge.reg.starts_with('$') ? " " + style.registerName(qt(edge.reg)) : "")});
  }
  markUnits(graph, cursor);
  if (schedule.region->isLoop)
    markLoop(graph, *then);
  if (options.offered)
    markOffer(graph, *options.offered);

  Scene scene{std::move(graph),
              headingOf({analysis::ageOf(cursor, schedule.lastStep),
                         then->names().block(schedule.region->block), nameOf(*schedule.region),
                         analysis::counted(schedule.units.size(), "unit")}),
              QString("region %1").arg(schedule.region->id.index()),
              {{Mark::Picked, "picked"},
               {Mark::Ready, "ready"},
               {Mark::Pending, "pending"},
               {LinkStyle::Data, "data"},
               {LinkStyle::Chain, "order"},
               schedule.region->strategy.empty() ? LegendEntry{LinkStyle::Glue, "glue"}
                                                 : LegendEntry{LinkStyle::Anti, "anti, output"},
               {LinkStyle::Artificial, "artificial, cluster"},
               {{}, "Numbers are latencies."}}};
  if (schedule.region->isLoop)
    scene.legend = loopLegend();
  return scene;
}

} // namespace cglens::views
