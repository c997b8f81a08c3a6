#include "views/thing_names.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/frame/frame_state.h"
#include "engine/replay/navigation.h"
#include "engine/trace/overloaded.h"
#include "engine/trace/unknown_name.h"
#include "views/relatives.h"
#include "views/source/source_text.h"

namespace cglens::views {

namespace {

QString numbered(const QString &name, std::ptrdiff_t elders) {
  return elders == 0 ? name : name + "#" + QString::number(elders + 1);
}

QString joined(const QString &one, const char *link, const QString &other) {
  return one.isEmpty() || other.isEmpty() ? QString() : one + link + other;
}

QString nameOfInstruction(trace::InstructionId id, const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  if (!state.has(id))
    return {};
  const std::vector<trace::InstructionId> &code = state[state.blockOf(id)].code;
  return numbered(
      qt(cursor.names().block(state.blockOf(id)) + ":" + state[id].opcode),
      std::count_if(code.begin(), std::ranges::find(code, id), [&](trace::InstructionId other) {
        return state[other].opcode == state[id].opcode;
      }));
}

} // namespace

std::vector<Thing> thingsAt(const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  std::vector<Thing> things;
  std::set<Thing> rest; // They have no order of their own.
  const std::size_t variables = cursor.timeline().function().variables.size();
  things.reserve(variables + state.schedule.units.size());
  for (std::size_t index = 0; index < variables; ++index)
    things.emplace_back(trace::VariableId(index));
  for (const trace::Unit *unit : state.schedule.units) {
    const UnitId id{state.schedule.region->id, unit->number};
    things.emplace_back(id);
    for (const trace::Dependence &edge : unit->preds)
      rest.insert(EdgeId{UnitId{id.region, edge.unit}, id});
  }
  if (const trace::Region *region = state.schedule.region)
    for (const trace::CarriedEdge &one : region->carried)
      rest.insert(EdgeId{UnitId{region->id, one.edge.unit}, UnitId{region->id, one.to}});
  for (const auto &[node, erased] : state.dag.nodes) {
    things.emplace_back(node->id);
    for (const trace::NodeResult operand : node->operands)
      rest.insert(EdgeId{operand.node, node->id});
  }
  for (const trace::BlockId block : state.presentBlocks()) {
    things.emplace_back(block);
    for (const trace::Successor &successor : state[block].header->successors)
      rest.insert(EdgeId{block, successor.block});
    for (const trace::InstructionId id : state[block].code) {
      things.emplace_back(id);
      if (const auto &value = state[id].debugValue)
        rest.insert(RangeId{value->variable, id});
      for (const trace::Operand &operand : state[id].operands)
        if (const auto value = analysis::valueOf(operand))
          rest.insert(*value);
    }
  }
  const analysis::FlowGraph flow(state);
  for (const analysis::Loop &loop : flow.loops())
    rest.insert(LoopId{loop.header});
  for (const std::uint32_t line : cursor.timeline().derived<SourceText>().linesWithCode())
    rest.insert(SourceLine{line});
  for (const analysis::SlotState &slot : analysis::frameOf(cursor.timeline(), state).slots)
    things.emplace_back(FrameSlot{slot.object.number});
  things.insert(things.end(), rest.begin(), rest.end());
  return things;
}

QString nameOf(const Thing &thing, const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  const std::vector<trace::Variable> &variables = cursor.timeline().function().variables;
  return std::visit(
      Overloaded{
          [&](trace::BlockId id) {
            return state.has(id) ? qt(cursor.names().block(id)) : QString();
          },
          [&](LiveBlock live) { return nameOf(live.block, cursor); },
          [&](OnTheWay one) { return nameOf(one.instruction, cursor); },
          [&](OperandId id) {
            return joined(QString("operand %1").arg(id.index), " of ",
                          nameOf(id.instruction, cursor));
          },
          [&](LoopId loop) { return joined("loop", " ", nameOf(loop.header, cursor)); },
          [&](FrameSlot slot) { return qt(analysis::nameOfSlot(slot.number)); },
          [&](SourceLine line) { return QString("line %1").arg(line.number); },
          [&](trace::InstructionId id) { return nameOfInstruction(id, cursor); },
          [&](trace::NodeId id) {
            return state.dag.find(id) != nullptr ? qt(cursor.names().node(id)) : QString();
          },
          [&](UnitId id) {
            return findUnit(state, id) != nullptr ? qt(replay::unitName(id.number)) : QString();
          },
          [&](analysis::Value value) { return qt(analysis::nameOf(value, state, cursor.names())); },
          [&](trace::VariableId id) {
            const std::string &name = variables[id.index()].name;
            return numbered("variable " + qt(name),
                            std::ranges::count(variables.begin(), variables.begin() + id.index(),
                                               name, &trace::Variable::name));
          },
          [&](const EdgeId &edge) {
            return joined(nameOf(thingOf(edge.from), cursor), " -> ",
                          nameOf(thingOf(edge.to), cursor));
          },
          [&](RangeId range) {
            return joined(nameOf(range.variable, cursor), " from ", nameOf(range.opener, cursor));
          }},
      thing);
}

Thing findThing(const QString &name, const replay::Cursor &cursor) {
  std::vector<std::string> names;
  for (const Thing &thing : thingsAt(cursor))
    if (names.emplace_back(nameOf(thing, cursor).toStdString()) == name.toStdString() &&
        !name.isEmpty())
      return thing;
  throw replay::BadStep("at step " + std::to_string(cursor.index()) + ", " +
                        unknownName("thing", name.toStdString(), std::move(names)));
}

} // namespace cglens::views
