#include "app/cli/code_json.h"

#include "app/cli/json.h"
#include "engine/analysis/flow_graph.h"
#include "engine/analysis/liveness.h"

namespace cglens::app {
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

QJsonObject livenessJson(const Cursor &cursor) {
  const replay::State &state = cursor.state();
  const analysis::Liveness liveness = analysis::livenessOf(cursor.timeline(), state);
  const analysis::SlotNumbers slots = analysis::slotNumbersOf(state);
  const auto slotOf = [&](trace::InstructionId id) {
    const auto found = slots.instructions.find(id);
    return found != slots.instructions.end() ? json(found->second) : QJsonValue();
  };
  const auto spanJson = [&](const analysis::Span &span) {
    return QJsonObject{{"block", json(cursor.names().block(span.block))},
                       {"block_id", json(span.block)},
                       {"from_id", json(span.from)},
                       {"to_id", json(span.to)},
                       {"from_slot", slotOf(span.from)},
                       {"to_slot", slotOf(span.to)},
                       {"dead", span.isDeadDef()}};
  };
  return {{"source", json(analysis::nameOf(liveness.source))},
          {"ranges", jsonArray(liveness.ranges, [&](const auto &range) {
             const std::string home = homeOf(range.first, state, cursor.names());
             return QJsonObject{{"name", json(nameOf(range.first, state, cursor.names()))},
                                {"source", json(analysis::nameOf(liveness.sourceOf(range.first)))},
                                {"home", home.empty() ? QJsonValue() : json(home)},
                                {"spans", jsonArray(range.second, spanJson)}};
           })}};
}

} // namespace cglens::app
