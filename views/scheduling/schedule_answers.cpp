#include "views/scheduling/schedule_answers.h"

#include "engine/analysis/narration/absence.h"
#include "engine/analysis/scheduling/edge_words.h"
#include "engine/analysis/scheduling/occupancy.h"
#include "engine/analysis/scheduling/reasons.h"
#include "engine/analysis/scheduling/region_paths.h"
#include "views/answers/json.h"
#include "views/scheduling/region_cursor.h"
#include "views/scheduling/schedule/schedule_scene.h"

namespace cglens::views {

namespace {

using replay::Cursor;

QJsonObject edgeJson(const Cursor &cursor, const trace::Unit &unit, const trace::Dependence &edge) {
  QJsonObject object{{"unit", json(edge.unit)},
                     {"kind", json(replay::nameOf(edge.kind))},
                     {"latency", json(edge.latency)},
                     {"latency_source", json(analysis::nameOf(edge.source))},
                     {"register", edge.reg.empty() ? QJsonValue() : json(edge.reg)}};
  if (edge.mutation > 0)
    object["mutation"] = json(analysis::mutationOf(*cursor.state().schedule.region, edge));
  if (edge.tie != trace::MemoryTie::None)
    object["memory"] = json(trace::spelling(edge.tie));
  if (const std::string why = analysis::whyEdge(cursor, unit, edge); !why.empty())
    object["summary"] = json(why);
  return object;
}

QJsonObject unitJson(const Cursor &cursor, const trace::Unit &unit,
                     const analysis::RegionPaths &paths) {
  return {{"number", json(unit.number)},
          {"nodes", jsonArray(cursor.names().opcodes(unit))},
          {"node_ids", jsonArray(unit.nodes)},
          {"instruction_id", json(unit.instruction)},
          {"latency", json(unit.latency)},
          {"latency_source", json(analysis::nameOf(unit.source))},
          {"depth", json(paths.depth[unit.number])},
          {"height", json(paths.height[unit.number])},
          {"critical", paths.isCritical(unit.number)},
          {"preference", json(analysis::nameOf(unit.preference))},
          {"flags", jsonArray(analysis::flagsOf(unit))},
          {"resources",
           jsonArray(analysis::resourcesOf(unit, cursor.timeline().subtarget(cursor.state())))},
          {"preds", jsonArray(unit.preds, [&](const trace::Dependence &edge) {
             return edgeJson(cursor, unit, edge);
           })}};
}

} // namespace

QJsonObject scheduleJson(const Cursor &cursor) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  const analysis::RegionPaths paths = analysis::pathsOf(schedule);
  const RegionCursor then(cursor);
  QJsonObject object{
      {"cycles", jsonArray(schedule.picks, [](const auto *pick) { return json(pick->cycle); })},
      {"units", jsonArray(schedule.units,
                          [&](const trace::Unit *unit) { return unitJson(*then, *unit, paths); })},
      {"order", jsonArray(schedule.picks, [](const auto *pick) { return json(pick->unit); })}};
  object["notice"] =
      schedule.region != nullptr ? QJsonValue() : json(analysis::whyNoRegion(cursor.timeline()));
  if (schedule.region != nullptr) {
    object["as_of"] = json(schedule.lastStep);
    object["scheduler"] = json(schedule.region->scheduler);
    object["block"] = json(then->names().block(schedule.region->block));
  }
  if (schedule.region != nullptr && schedule.region->isLoop)
    object["carried"] = jsonArray(schedule.region->carried, [&](const trace::CarriedEdge &carried) {
      QJsonObject edge = edgeJson(*then, *schedule.units[carried.to], carried.edge);
      edge["to"] = json(carried.to);
      edge["distance"] = json(carried.distance);
      return edge;
    });
  if (const auto &limit = cursor.timeline().derived<analysis::OccupancyLimit>();
      limit.stage != nullptr)
    object["occupancy_limit"] = QJsonObject{{"step", json(limit.step)},
                                            {"instruction_id", json(limit.stage->peak)},
                                            {"summary", json(limit.summary)}};
  if (schedule.result != nullptr)
    object["final_order"] = jsonArray(schedule.result->order);
  return object;
}

QStringList scheduleText(const Cursor &cursor) {
  QStringList lines;
  const replay::ScheduleState &schedule = cursor.state().schedule;
  if (schedule.region == nullptr)
    return {qt(analysis::whyNoRegion(cursor.timeline()))};
  lines.append(scheduleScene(cursor, {}).heading);
  const RegionCursor then(cursor);
  for (const trace::Unit *unit : schedule.units) {
    QStringList opcodes;
    for (const std::string &opcode : then->names().opcodes(*unit))
      opcodes << qt(opcode);
    lines.append(qt(replay::unitName(unit->number)) + " " + opcodes.join(" + ") +
                 QString(", latency %1, ").arg(unit->latency) +
                 qt(analysis::meaningOf(unit->source)));
    for (const trace::Dependence &edge : unit->preds)
      lines.append("    after " + qt(replay::unitName(edge.unit) + ": " + replay::describe(edge)));
    for (const auto &[to, edge, distance] : schedule.region->carried)
      if (to == unit->number)
        lines.append(qt(fmt::format("    after {} at distance {}: {}", replay::unitName(edge.unit),
                                    distance, replay::describe(edge))));
  }
  std::set<const trace::event::SchedPick *> inferred;
  for (const trace::Step &step : cursor.timeline().function().steps)
    if (step.inferred())
      inferred.insert(step.as<trace::event::SchedPick>());
  for (const trace::event::SchedPick *pick : schedule.picks)
    lines.append(QString("pick %1, %2 at cycle %3: %4")
                     .arg(qt(then->names().unit(pick->unit)),
                          pick->topDown ? "top-down" : "bottom-up", QString::number(pick->cycle),
                          qt(trace::spelling(pick->reason))) +
                 (inferred.contains(pick) ? " (inferred)" : ""));
  return lines;
}

} // namespace cglens::views
