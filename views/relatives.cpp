#include "views/relatives.h"

#include "engine/analysis/frame/slot_accesses.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/trace/overloaded.h"
#include "views/flow/operands.h"
#include "views/source/source_text.h"

namespace cglens::views {
namespace {

template <class Test> void addInstructions(Highlight &all, const replay::State &state, Test test) {
  for (const replay::InstructionState &instruction : state.instructions)
    if (instruction.block && test(*instruction.version))
      all.insert(instruction.version->id);
}

void addNode(Highlight &all, const replay::State &state, trace::NodeId node) {
  all.insert(node);
  if (const trace::Node *version = state.dag.find(node);
      version != nullptr && version->irInstruction)
    all.insert(version->irInstruction);
  addInstructions(all, state,
                  [&](const trace::Instruction &one) { return one.emittedFrom == node; });
  for (const trace::Unit *unit : state.schedule.units)
    if (std::ranges::find(unit->nodes, node) != unit->nodes.end())
      all.insert(UnitId{state.schedule.region->id, unit->number});
}

void addValue(Highlight &all, const replay::Cursor &cursor, analysis::Value value) {
  const trace::Subtarget *subtarget = cursor.timeline().subtarget(cursor.state());
  for (const auto &[other, spans] : analysis::livenessOf(cursor.timeline(), cursor.state()).ranges)
    if (overlap(value, other, subtarget)) {
      all.insert(other);
      for (const analysis::Span &span : spans)
        all.insert(LiveBlock{span.block});
    }
}

void addAccesses(Highlight &all, const replay::Cursor &cursor, FrameSlot slot) {
  const analysis::FrameState frame = analysis::frameOf(cursor.timeline(), cursor.state());
  analysis::SlotAccesses accesses = accessesOf(cursor.timeline(), cursor.state(), frame);
  all.insert(accesses[slot.number].begin(), accesses[slot.number].end());
}

void addSlots(Highlight &all, const replay::Cursor &cursor, trace::InstructionId id) {
  const analysis::FrameState frame = analysis::frameOf(cursor.timeline(), cursor.state());
  for (const std::int32_t number : slotsOf(id, cursor.timeline(), cursor.state(), frame))
    all.insert(FrameSlot{number});
}

void addLine(Highlight &all, const replay::Cursor &cursor, SourceLine line) {
  const replay::State &state = cursor.state();
  const SourceText &source = cursor.timeline().derived<SourceText>();
  for (const trace::InstructionId id : source.instructionsAt(line.number))
    all.insert(id);
  for (const auto &[node, erased] : state.dag.nodes)
    if (!erased && source.lineOf(*node) == line.number)
      all.insert(node->id);
  for (const trace::Unit *unit : state.schedule.units)
    if (all.contains(unit->instruction) ||
        std::ranges::any_of(unit->nodes, [&](trace::NodeId id) { return all.contains(id); }))
      all.insert(UnitId{state.schedule.region->id, unit->number});
}

} // namespace

const trace::Unit *findUnit(const replay::State &state, UnitId id) {
  const replay::ScheduleState &schedule = state.schedule;
  return id.number < schedule.units.size() && schedule.region->id == id.region
             ? schedule.units[id.number]
             : nullptr;
}

Highlight relativesOf(const std::optional<Thing> &thing, const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  if (!thing)
    return {};
  Highlight all{*thing};
  std::visit(Overloaded{[](trace::BlockId) {}, [](LiveBlock) {}, [](const EdgeId &) {},
                        [](LoopId) {}, [](OnTheWay) {},
                        [&](OperandId id) { all.merge(wayOf(id, cursor)); },
                        [&](SourceLine line) { addLine(all, cursor, line); },
                        [&](FrameSlot slot) { addAccesses(all, cursor, slot); },
                        [&](RangeId range) { all.merge(relativesOf(range.variable, cursor)); },
                        [&](analysis::Value value) { addValue(all, cursor, value); },
                        [&](trace::InstructionId id) {
                          if (!state.has(id))
                            return;
                          addSlots(all, cursor, id);
                          for (const auto &[node, erased] : state.dag.nodes)
                            if (!erased && node->irInstruction == id)
                              all.insert(node->id);
                          if (state[id].emittedFrom)
                            addNode(all, state, state[id].emittedFrom);
                          for (const trace::Unit *unit : state.schedule.units)
                            if (unit->instruction == id)
                              all.insert(UnitId{state.schedule.region->id, unit->number});
                          if (const auto &value = state[id].debugValue)
                            all.insert(value->variable);
                        },
                        [&](trace::NodeId id) { addNode(all, state, id); },
                        [&](UnitId id) {
                          const trace::Unit *unit = findUnit(state, id);
                          if (unit == nullptr)
                            return;
                          if (unit->instruction)
                            all.insert(unit->instruction);
                          for (const trace::NodeId node : unit->nodes)
                            addNode(all, state, node);
                        },
                        [&](trace::VariableId id) {
                          addInstructions(all, state, [&](const trace::Instruction &one) {
                            return one.debugValue && one.debugValue->variable == id;
                          });
                        }},
             *thing);
  const auto *operand = std::get_if<OperandId>(&*thing);
  if (const std::uint32_t line = cursor.timeline().derived<SourceText>().lineOf(
          operand != nullptr ? operand->instruction : *thing, state))
    all.insert(SourceLine{line});
  return all;
}

std::vector<Thing> surroundingsOf(const std::optional<Thing> &thing, const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  const auto *id = thing ? std::get_if<trace::InstructionId>(&*thing) : nullptr;
  const auto *loop = thing ? std::get_if<LoopId>(&*thing) : nullptr;
  const trace::BlockId block = id != nullptr     ? state.blockOf(*id)
                               : loop != nullptr ? loop->header
                                                 : trace::BlockId();
  if (!state.has(block))
    return {};
  std::vector<Thing> near{block};
  const SourceText &source = cursor.timeline().derived<SourceText>();
  const std::vector<trace::InstructionId> &code = state[block].code;
  const auto from = id != nullptr ? std::ranges::find(code, *id) : code.begin();
  const auto next = std::find_if(from, code.end(),
                                 [&](trace::InstructionId one) { return source.lineOf(one) != 0; });
  if (const std::uint32_t line =
          next != code.end() ? source.lineOf(*next) : source.lineOf(block, state))
    near.emplace_back(SourceLine{line});
  return near;
}

} // namespace cglens::views
