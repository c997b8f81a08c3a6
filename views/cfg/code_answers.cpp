#include "views/cfg/code_answers.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "views/answers/json.h"
#include "views/canvas/code_lines.h"

namespace cglens::views {

namespace {

using replay::Cursor;
using trace::Successor;

QJsonObject blockJson(const Cursor &cursor, trace::BlockId id) {
  const replay::Names &names = cursor.names();
  const trace::Block &header = *cursor.state()[id].header;
  return {
      {"id", json(id)},
      {"name", json(names.block(id))},
      {"heading", json(names.heading(id))},
      {"successors", jsonArray(header.successors,
                               [&](const Successor &one) { return json(names.block(one.block)); })},
      {"successor_ids",
       jsonArray(header.successors, [](const Successor &one) { return json(one.block); })},
      {"probabilities", jsonArray(header.successors,
                                  [](const Successor &one) {
                                    return one.probability
                                               ? QJsonValue(static_cast<double>(*one.probability) /
                                                            trace::Certain)
                                               : QJsonValue();
                                  })},
      {"live_ins", jsonArray(header.liveIns,
                             [&](const trace::LiveIn &one) { return json(names.liveIn(one)); })}};
}

QJsonObject instructionJson(const Cursor &cursor, trace::InstructionId id) {
  constexpr std::array Changes{"none", "added", "removed", "moved", "edited"};
  const trace::Instruction &instruction = cursor.state()[id];
  return {{"id", json(id)},
          {"opcode", json(instruction.opcode)},
          {"text", json(cursor.names().text(id))},
          {"line", json(instruction.location.line)},
          {"node_id", json(instruction.emittedFrom)},
          {"change", Changes.at(static_cast<std::size_t>(cursor.changes().of(id)))}};
}

void addFlow(QJsonObject &object, const Cursor &cursor, const analysis::FlowGraph &flow,
             trace::BlockId id) {
  const analysis::Loop *loop = flow.loopOf(id);
  object["dominator_id"] = json(flow.dominator(id));
  object["loop_header_id"] = json(loop != nullptr ? loop->header : trace::BlockId());
  object["loop_depth"] = json(flow.loopDepth(id));
  object["edges"] = jsonArray(cursor.state()[id].header->successors, [&](const Successor &one) {
    return QJsonObject{{"fall_through", flow.fallsThrough({id, one.block})},
                       {"critical", flow.isCritical({id, one.block})},
                       {"back", flow.isBackEdge({id, one.block})}};
  });
}

QString signOrSpace(Mark mark) { return signOf(mark).leftJustified(2); }

} // namespace

QJsonObject codeJson(const Cursor &cursor, bool withInstructions) {
  const replay::State &state = cursor.state();
  const analysis::FlowGraph flow(state);
  return {{"level", state.level == trace::Level::Ir ? "ir" : "machine"},
          {"blocks", jsonArray(state.presentBlocks(), [&](trace::BlockId id) {
             QJsonObject block = blockJson(cursor, id);
             addFlow(block, cursor, flow, id);
             if (withInstructions)
               block["instructions"] = jsonArray(
                   state[id].code, [&](auto one) { return instructionJson(cursor, one); });
             return block;
           })}};
}

QStringList codeText(const Cursor &cursor, bool withInstructions) {
  QStringList lines;
  const CodeLines code(cursor, true);
  for (const trace::BlockId block : code.blocks()) {
    const replay::Names &names = code.namesFor(block);
    const trace::Block &header = *cursor.state()[block].header;
    lines.append(signOrSpace(code.markOf(block)) + qt(names.heading(block)) + ":");
    if (!header.successors.empty())
      lines.append("    successors: " + qt(names.successors(header)));
    if (!withInstructions)
      continue;
    if (!header.liveIns.empty())
      lines.append("    liveins: " + qt(names.liveIns(header)));
    for (const Line &line : code.linesOf(block))
      lines.append(signOrSpace(line.mark) + "  " + line.text);
  }
  return lines;
}

} // namespace cglens::views
