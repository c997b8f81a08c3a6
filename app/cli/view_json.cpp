#include "app/cli/view_json.h"

#include "app/cli/code_json.h"
#include "app/cli/json.h"
#include "app/cli/variables_output.h"
#include "engine/analysis/absence.h"
#include "engine/analysis/reasons.h"
#include "engine/analysis/region_paths.h"

namespace cglens::app {
namespace {

using replay::Cursor;

QJsonObject dagJson(const Cursor &cursor) {
  const replay::DagState &dag = cursor.state().dag;
  QJsonArray nodes;
  for (const auto &[node, erased] : dag.nodes)
    if (!erased)
      nodes.append(QJsonObject{{"id", json(node->id)},
                               {"name", json(cursor.names().node(node->id))},
                               {"opcode", json(node->opcode)},
                               {"text", json(cursor.names().text(*node))},
                               {"types", jsonArray(node->types)},
                               {"passive", node->passive},
                               {"ir", cursor.state().has(node->irInstruction)
                                          ? json(cursor.names().text(node->irInstruction))
                                          : QJsonValue()},
                               {"line", json(node->location.line)},
                               {"operands", jsonArray(node->operands, [](trace::NodeResult used) {
                                  return QJsonObject{{"node", json(used.node)},
                                                     {"result", json(used.result)}};
                                })}});
  return {{"block", dag.block ? json(cursor.names().block(dag.block)) : QJsonValue()},
          {"root", json(dag.root)},
          {"notice", dag.block ? QJsonValue() : json(analysis::whyNoDag(cursor.timeline()))},
          {"as_of", dag.block ? json(dag.lastStep) : QJsonValue()},
          {"nodes", nodes}};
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
          {"preds", jsonArray(unit.preds, [](const trace::Dependence &edge) {
             return QJsonObject{{"unit", json(edge.unit)},
                                {"kind", json(replay::nameOf(edge.kind))},
                                {"latency", json(edge.latency)},
                                {"latency_source", json(analysis::nameOf(edge.source))},
                                {"register", edge.reg.empty() ? QJsonValue() : json(edge.reg)}};
           })}};
}

QJsonObject scheduleJson(const Cursor &cursor) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  const analysis::RegionPaths paths = analysis::pathsOf(schedule);
  QJsonObject object{
      {"cycles", jsonArray(schedule.picks, [](const auto *pick) { return json(pick->cycle); })},
      {"units", jsonArray(schedule.units,
                          [&](const trace::Unit *unit) { return unitJson(cursor, *unit, paths); })},
      {"order", jsonArray(schedule.picks, [](const auto *pick) { return json(pick->unit); })}};
  object["notice"] =
      schedule.region != nullptr ? QJsonValue() : json(analysis::whyNoRegion(cursor.timeline()));
  if (schedule.region != nullptr) {
    object["as_of"] = json(schedule.lastStep);
    object["scheduler"] = json(schedule.region->scheduler);
    object["block"] = json(cursor.names().block(schedule.region->block));
  }
  if (schedule.result != nullptr)
    object["final_order"] = jsonArray(schedule.result->order);
  return object;
}

} // namespace

QJsonObject viewJson(views::View view, const Cursor &cursor) {
  switch (view) {
  case views::View::Listing:
  case views::View::Cfg:
    return codeJson(cursor, view == views::View::Listing);
  case views::View::Dag:
    return dagJson(cursor);
  case views::View::Schedule:
  case views::View::Cycles:
    return scheduleJson(cursor);
  case views::View::Liveness:
    return livenessJson(cursor);
  case views::View::Coverage:
    return coverageJson(cursor.timeline());
  case views::View::Variables:
    break;
  }
  return variablesJson(cursor);
}

} // namespace cglens::app
