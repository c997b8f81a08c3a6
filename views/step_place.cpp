#include "views/step_place.h"

#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/selection/generic_steps.h"
#include "engine/trace/walk.h"

#include <ranges>

namespace cglens::views {
namespace {

using replay::Change;
using replay::Cursor;
using trace::BlockId;
using trace::InstructionId;

/// One that emits code, if any such changed.
InstructionId firstChangeIn(BlockId block, const Cursor &cursor) {
  InstructionId debug;
  for (const replay::State *state : {&cursor.state(), &cursor.before()})
    if (state->has(block))
      for (const InstructionId id : (*state)[block].code)
        if (const Change change = cursor.changes().of(id);
            state == &cursor.state() ? change != Change::None : change == Change::Removed) {
          if (!(*state)[id].is(trace::Instruction::Debug))
            return id;
          debug = debug ? debug : id;
        }
  return debug;
}

BlockId namedBlock(const Cursor &cursor) {
  const trace::Step &step = cursor.step();
  const replay::State &state = cursor.state();
  if (const auto *crash = step.as<trace::event::Crash>())
    return crash->node             ? state.dag.block
           : crash->blocks.empty() ? state.blockOf(crash->instruction)
                                   : crash->blocks.front();
  if (const InstructionId id = analysis::workedOn(step); id && !analysis::startsFromIr(step))
    if (const BlockId block = (state.has(id) ? state : cursor.before()).blockOf(id);
        state.has(block) && state[block].header->level == state.level)
      return block;
  if (state.schedule.region != nullptr &&
      (step.is(trace::Family::Sched) || state.schedule.lastStep == cursor.index()))
    return state.schedule.region->block;
  if (step.is(trace::Family::Dag))
    return state.dag.block;
  for (const BlockId block : trace::partsOf<BlockId>(step.event, trace::role::Site))
    if (block)
      return block;
  if (cursor.before().level == state.level)
    for (const auto &[block, change] : cursor.changes().blocks)
      if (change == Change::Added || change == Change::Removed)
        return block;
  return {};
}

InstructionId namedInstruction(const Cursor &cursor) {
  if (const auto *crash = cursor.step().as<trace::event::Crash>())
    return crash->instruction;
  if (const InstructionId id = analysis::workedOn(cursor.step());
      cursor.state().has(id) &&
      cursor.state()[cursor.state().blockOf(id)].header->level == cursor.state().level)
    return id;
  if (const auto *kept = cursor.step().as<trace::event::RegKeepCopy>())
    return kept->copy;
  if (const auto *exhaust = cursor.step().as<trace::event::RegExhaust>())
    return exhaust->instruction;
  if (const auto *stage = cursor.step().as<trace::event::SchedStage>())
    return stage->peak;
  if (const auto *remark = cursor.step().as<trace::event::Remark>())
    return remark->instruction;
  if (const auto *combine = cursor.step().as<trace::event::MotionCombine>();
      combine != nullptr && !combine->kept)
    return combine->root;
  const auto *pick = cursor.step().as<trace::event::SchedPick>();
  return pick != nullptr ? cursor.state().schedule.units[pick->unit]->instruction : InstructionId();
}

StepPlace firstMention(analysis::Value reg, const replay::State &state) {
  for (const BlockId block : state.layout(state.level))
    for (const InstructionId id : state[block].code)
      if (!state[id].is(trace::Instruction::Debug) &&
          std::ranges::any_of(state[id].operands, [&](const trace::Operand &operand) {
            return analysis::valueOf(operand) == reg;
          }))
        return {block, id};
  return {};
}

} // namespace

StepPlace placeOf(const Cursor &cursor) {
  const replay::State &state = cursor.state();
  const InstructionId named = namedInstruction(cursor);
  if (const BlockId block = namedBlock(cursor))
    return {block, named ? named : firstChangeIn(block, cursor)};
  if (state.has(named))
    return {state.blockOf(named), named};
  const std::vector<BlockId> &layout = state.layout(state.level);
  const auto isChanged = [&](BlockId block) { return cursor.changes().of(block) != Change::None; };
  // Translation puts the constants that an instruction needs in the first block.
  if (analysis::startsFromIr(cursor.step()))
    for (const auto &[id, change] : cursor.changes().instructions | std::views::reverse)
      if (change == Change::Added && state[id].opcode != "G_CONSTANT")
        return {state.blockOf(id), id};
  for (const BlockId block : layout)
    if (const InstructionId id = isChanged(block) ? firstChangeIn(block, cursor) : InstructionId())
      return {block, id};
  if (const auto block = std::ranges::find_if(layout, isChanged); block != layout.end())
    return {*block};
  // An eviction happens where the range that wants the register lies.
  if (const auto *evict = cursor.step().as<trace::event::RegEvict>())
    if (const StepPlace place = firstMention({analysis::Value::Kind::Virtual, evict->by}, state);
        place.block)
      return place;
  for (const analysis::Value reg : analysis::registersOf(cursor.step(), cursor.before()))
    if (const StepPlace place = firstMention(reg, state); place.block)
      return place;
  return {layout.empty() ? BlockId() : layout.front()};
}

} // namespace cglens::views
