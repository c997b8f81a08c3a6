// The DAG view, and what `show` gives of it.
#include "views/registry.h"

#include "engine/analysis/narration/absence.h"
#include "views/answers/json.h"
#include "views/selection/dag/dag_scene.h"
#include "views/selection/dag/value_scene.h"

namespace cglens::views {

namespace {

using replay::Cursor;

QJsonValue genericJson(const Cursor &cursor) {
  const trace::BlockId block = genericBlock(cursor);
  if (!block)
    return {};
  return QJsonObject{
      {"block", json(cursor.names().block(block))},
      {"instructions", jsonArray(cursor.state()[block].code, [&](trace::InstructionId id) {
         return QJsonObject{{"id", json(id)},
                            {"opcode", json(cursor.state()[id].opcode)},
                            {"text", json(cursor.names().text(id))}};
       })}};
}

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
          {"nodes", nodes},
          {"generic", genericJson(cursor)}};
}

QStringList dagText(const Cursor &cursor) {
  QStringList lines;
  if (const trace::BlockId block = genericBlock(cursor)) {
    lines.append(qt(cursor.names().heading(block)) + ":");
    for (const trace::InstructionId id : cursor.state()[block].code)
      lines.append(qt(cursor.names().text(id)));
    return lines;
  }
  if (!cursor.state().dag.block)
    return {qt(analysis::whyNoDag(cursor.timeline()))};
  lines.append(dagScene(cursor, {}).heading);
  for (const auto &[node, erased] : cursor.state().dag.nodes)
    if (!erased && !node->isInline())
      lines.append(qt(cursor.names().text(*node)));
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Dag>() {
  return {.name = "dag",
          .title = "DAG",
          .place = Place::First,
          .subject = trace::Subject::Selection,
          .make =
              [](const Cursor &cursor, const SceneOptions &options) {
                const trace::BlockId block = genericBlock(cursor);
                return block ? valueScene(cursor, block, options) : dagScene(cursor, options);
              },
          .json = dagJson,
          .text = dagText,
          .leads = {Topic::Dag},
          .notInLogs = "the DAGs inside instruction selection"};
}

} // namespace cglens::views
