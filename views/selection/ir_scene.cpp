#include "views/selection/ir_scene.h"

#include "views/canvas/code_style.h"
#include "views/canvas/sheet.h"
#include "views/canvas/terse_text.h"
#include "views/selection/dag/dag_scene.h"

namespace cglens::views {

std::optional<Scene> irScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::State &state = cursor.state();
  const trace::NodeId subject = subjectNode(cursor.step());
  if ((!cursor.step().is(trace::Family::Dag) && !subject) || !state.has(state.dag.block) ||
      !state.has(state[state.dag.block].header->irBlock))
    return std::nullopt;
  const trace::BlockId block = state[state.dag.block].header->irBlock;
  std::map<trace::InstructionId, std::vector<const trace::Node *>> nodes;
  for (const trace::NodeId id : liveNodes(cursor))
    if (const trace::Node *node = state.dag.find(id); !node->isInline())
      nodes[state.blockOf(node->irInstruction) == block ? node->irInstruction
                                                        : trace::InstructionId()]
          .push_back(node);

  const CodeStyle style(cursor, options.fullPrint);
  std::vector<Row> rows;
  std::optional<std::size_t> focus;
  const auto addNodes = [&](trace::InstructionId of) {
    for (const trace::Node *node : nodes[of]) {
      Line line{.text = QString("    %1 = %2 %3")
                            .arg(qt(cursor.names().node(node->id)), qt(node->opcode),
                                 qt(cursor.names().operands(*node))),
                .tone = Tone::Faint,
                .thing = node->id,
                .whole = qt(cursor.names().text(*node))};
      style.nameRegisters(line);
      rows.push_back({std::move(line)});
    }
  };
  rows.push_back(
      {{qt(cursor.names().heading(block)) + ":", Tone::Strong, Mark::None, block}, {}, true});
  addNodes({});
  for (const trace::InstructionId id : state[block].code) {
    if (state[id].is(trace::Instruction::Debug))
      continue;
    const bool isSubject = subject && state.dag.find(subject)->irInstruction == id;
    Line line{.text = qt(cursor.names().text(id)),
              .mark = isSubject ? Mark::Picked : Mark::None,
              .thing = id,
              .opcode = qt(state[id].opcode)};
    line.whole = line.text;
    if (!options.fullPrint)
      makeTerse(line.text, line.former, line.opcode, false);
    if (isSubject)
      focus = rows.size();
    rows.push_back({std::move(line)});
    addNodes(id);
  }
  return Scene{std::make_shared<Sheet>(std::move(rows), focus),
               "IR, and the nodes that it has become",
               QString("ir of dag %1").arg(state.dag.firstNode),
               {{Mark::Picked, "where the step's node is from"}}};
}

} // namespace cglens::views
