#include "engine/analysis/registers/liveness.h"

#include "engine/analysis/registers/computed_liveness.h"
#include "engine/analysis/registers/execution_order.h"
#include "engine/trace/walk.h"

#include <set>

namespace cglens::analysis {
namespace {

using replay::State;
using trace::BlockId;
using trace::InstructionId;
using trace::LivenessSource;

LivenessSource sourceIn(const State &state) {
  return state.liveness.current ? state.liveness.source : LivenessSource::None;
}

void addIntervals(LiveRanges &ranges, const State &state) {
  const std::vector<BlockId> &layout = state.layout(trace::Level::Machine);
  constexpr std::size_t Absent = SIZE_MAX;
  std::vector<std::size_t> places(state.blocks.size(), Absent);
  for (std::size_t place = 0; place < layout.size(); ++place)
    places[layout[place].index()] = place;
  const auto placeOf = [&](trace::Point point) {
    const BlockId block = trace::isOfBlock(point) ? trace::blockOf(point)
                                                  : state.blockOf(trace::instructionOf(point));
    return block.index() < places.size() ? places[block.index()] : Absent;
  };
  const auto instructionAt = [](trace::Point point) {
    return trace::isOfBlock(point) ? InstructionId() : trace::instructionOf(point);
  };
  for (const auto &[reg, life] : state.liveness.lives) {
    std::vector<Span> spans;
    for (const trace::Segment &segment : life->segments) {
      const std::size_t first = placeOf(segment.begin);
      const std::size_t last = placeOf(segment.end);
      for (std::size_t place = first; last != Absent && place <= last; ++place)
        spans.push_back({layout[place],
                         place == first ? instructionAt(segment.begin) : InstructionId(),
                         place == last ? instructionAt(segment.end) : InstructionId()});
    }
    if (!spans.empty())
      ranges[{Value::Kind::Virtual, reg}] = std::move(spans);
  }
}

/// The spans of the registers that a block defines or kills. LiveVariables keeps only the kills.
void addEnds(LiveRanges &ranges, const State &state, BlockId block,
             const std::multimap<InstructionId, Value> &kills) {
  std::map<Value, InstructionId> open;
  for (const InstructionId id : state[block].code) {
    std::set<Value> read;
    for (const trace::Operand &operand : state[id].operands)
      if (const auto value = valueOf(operand);
          value && !operand.is(trace::Operand::Def) && !state[id].is(trace::Instruction::Phi))
        read.insert(*value);
    for (const trace::Operand &operand : state[id].operands)
      if (const auto value = valueOf(operand);
          value && value->kind == Value::Kind::Virtual && operand.is(trace::Operand::Def))
        open.emplace(*value, read.contains(*value) ? InstructionId() : id);
    for (auto [kill, end] = kills.equal_range(id); kill != end; ++kill) {
      const auto opened = open.extract(kill->second);
      ranges[kill->second].push_back({block, opened ? opened.mapped() : InstructionId(), id});
    }
  }
  for (const auto &[value, from] : open)
    ranges[value].push_back({block, from, {}});
}

void addVariables(LiveRanges &ranges, const State &state) {
  std::multimap<InstructionId, Value> kills;
  std::map<BlockId, std::vector<Value>> through;
  for (const auto &[reg, life] : state.liveness.lives) {
    const Value value{Value::Kind::Virtual, reg};
    for (const InstructionId kill : life->kills)
      kills.emplace(kill, value);
    for (const auto [first, count] : life->through)
      for (std::uint32_t offset = 0; offset < count; ++offset)
        through[BlockId(first.index() + offset)].push_back(value);
  }
  for (const BlockId block : state.presentBlocks()) {
    addEnds(ranges, state, block, kills);
    for (const Value value : through[block])
      if (std::vector<Span> &spans = ranges[value]; spans.empty() || spans.back().block != block)
        spans.push_back({block});
  }
}

/// It reads a register that is not reserved, and that it has not written under the same name.
bool readsPhysicalFirst(const replay::Timeline &timeline, const State &state, BlockId block) {
  const trace::RegisterMask &reserved = *reservedRegisters(timeline, state);
  std::set<std::int64_t> written;
  for (const Act &act : actsOf(state, block))
    for (const bool defs : {false, true})
      for (const trace::Operand &operand : act.operands) {
        if (operand.kind != trace::OperandKind::PhysicalRegister || operand.value == 0 ||
            operand.is(trace::Operand::Def) != defs)
          continue;
        if (defs)
          written.insert(operand.value);
        else if (!written.contains(operand.value) &&
                 reserved.clobbers(static_cast<std::uint32_t>(operand.value)))
          return true;
      }
  return false;
}

/// In order, for as long as `atInstruction` returns true.
template <class AtBlock, class AtInstruction>
void forEachSlot(const State &state, AtBlock atBlock, AtInstruction atInstruction) {
  if (sourceIn(state) != LivenessSource::LiveIntervals)
    return;
  const auto gapOf = [](const auto &gaps, auto id, std::int32_t usual) {
    return id.index() < gaps.size() ? gaps[id.index()].value_or(usual) : usual;
  };
  std::int64_t number = 0;
  for (const BlockId block : state.layout(trace::Level::Machine)) {
    atBlock(block, number);
    for (const InstructionId id : state[block].code) {
      const bool numbered = (state.instructions[id.index()].flags &
                             (trace::Instruction::Debug | trace::Instruction::InsideBundle)) == 0;
      const std::int32_t gap = gapOf(state.liveness.gaps, id, numbered ? trace::UsualGap : 0);
      number += gap;
      if (gap != 0 && !atInstruction(id, number))
        return;
    }
    number += gapOf(state.liveness.endGaps, block, trace::UsualGap);
  }
}

} // namespace

Liveness livenessOf(const replay::Timeline &timeline, const State &state) {
  const LivenessSource source = sourceIn(state);
  LiveRanges ranges = computeLiveness(
      timeline, state, source == LivenessSource::None ? Values::All : Values::Physical);
  if (source == LivenessSource::LiveIntervals)
    addIntervals(ranges, state);
  else if (source == LivenessSource::LiveVariables)
    addVariables(ranges, state);
  return {source, std::move(ranges)};
}

std::string_view nameOf(LivenessSource source) {
  constexpr std::array Names{"computed", "LiveVariables", "LiveIntervals"};
  return Names.at(static_cast<std::size_t>(source));
}

std::string homeOf(Value value, const State &state, const replay::Names &names) {
  const auto found = state.liveness.homes.find(value.number);
  if (value.kind != Value::Kind::Virtual || found == state.liveness.homes.end())
    return {};
  const trace::RegisterHome &home = *found->second;
  if (home.physical != 0)
    return names.physicalRegister(home.physical);
  return home.stackSlot ? "%stack." + std::to_string(*home.stackSlot) : "";
}

std::vector<Value> registersOf(const trace::Step &step, const State &before) {
  std::vector<Value> values;
  const auto add = [&](std::uint32_t reg) { values.push_back({Value::Kind::Virtual, reg}); };

  if (const auto *dead = step.as<trace::event::RegDeadDef>();
      dead != nullptr && before.has(dead->instruction))
    for (const trace::Operand &operand : before[dead->instruction].operands)
      if (operand.kind == trace::OperandKind::VirtualRegister && operand.is(trace::Operand::Def))
        add(static_cast<std::uint32_t>(operand.value));
  std::ranges::for_each(trace::partsOf<trace::VirtualRegister>(step.event), add);
  if (step.as<trace::event::RegCoalesce>() != nullptr)
    std::ranges::reverse(values); // The one that lasts is the chief.
  return values;
}

SlotNumbers slotNumbersOf(const State &state) {
  SlotNumbers numbers;
  forEachSlot(
      state, [&](BlockId block, std::int64_t number) { numbers.blocks[block] = number; },
      [&](InstructionId id, std::int64_t number) {
        numbers.instructions[id] = number;
        return true;
      });
  return numbers;
}

std::optional<std::int64_t> slotNumberOf(const State &state, InstructionId wanted) {
  std::optional<std::int64_t> found;
  forEachSlot(
      state, [](BlockId, std::int64_t) {},
      [&](InstructionId id, std::int64_t number) {
        if (id == wanted)
          found = number;
        return !found;
      });
  return found;
}

std::string describe(const Span &span, const State &state, const replay::Names &names,
                     const SlotNumbers &slots) {
  const auto place = [&](InstructionId id) {
    const auto slot = slots.instructions.find(id);
    return state[id].opcode +
           (slot != slots.instructions.end() ? " at " + std::to_string(slot->second) + "B" : "");
  };
  const std::string block = names.block(span.block) + ": ";
  if (span.isDeadDef())
    return block + "a dead def by " + place(span.from);
  if (!span.from && !span.to)
    return block + "live throughout";
  return block + (span.from ? "defined by " + place(span.from) : "live-in") + ", " +
         (span.to ? "last read by " + place(span.to) : "live-out");
}

std::vector<LiveInFault> liveInFaults(const replay::Timeline &timeline, const State &state,
                                      const std::vector<BlockId> &blocks) {
  std::vector<LiveInFault> faults;
  if (state.level != trace::Level::Machine || !state.facts.tracksLiveness ||
      reservedRegisters(timeline, state) == nullptr || blocks.empty())
    return faults;
  const auto isPristine = [&](Value value) {
    return state.facts.pristine &&
           !timeline.function().masks[*state.facts.pristine].clobbers(value.number);
  };
  // In SSA form LLVM asks for a live-in only of the block that reads it.
  const bool mayOmit = !state.facts.ssa || std::ranges::any_of(blocks, [&](BlockId block) {
    return readsPhysicalFirst(timeline, state, block);
  });
  std::map<BlockId, std::vector<Value>> entering;
  for (const auto &[value, spans] :
       mayOmit ? computeLiveness(timeline, state, blocks) : LiveRanges())
    for (const Span &span : spans)
      // The rest of a register may be read, and yet be undefined.
      if (!span.from && !span.inPart && !isPristine(value) && (span.to || !state.facts.ssa))
        entering[span.block].push_back(value);
  for (const BlockId block : blocks) {
    const std::vector<trace::LiveIn> &list = state[block].header->liveIns;
    for (auto entry = list.begin(); entry != list.end(); ++entry)
      if (std::count(list.begin(), entry, *entry) == 1)
        faults.push_back({block, entry->reg, true});
    for (const Value value : entering[block])
      if (std::ranges::none_of(list, [&](const trace::LiveIn &one) {
            return overlap(value, {Value::Kind::Physical, one.reg}, timeline.subtarget(state));
          }))
        faults.push_back({block, value.number, false});
  }
  return faults;
}

} // namespace cglens::analysis
