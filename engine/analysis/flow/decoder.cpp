#include "engine/analysis/flow/decoder.h"

#include "engine/analysis/flow/slot_routes.h"

#include <numeric>

namespace cglens::analysis::flow {

using trace::Instruction;
using trace::Operand;
using trace::OperandKind;
using trace::Transfer;

void ValueGraph::Decoder::decodeAll() {
  for (std::uint32_t block = 0; block < graph_.blocks_.size(); ++block) {
    graph_.firstItems_.push_back(static_cast<std::uint32_t>(graph_.items_.size()));
    if (state_[graph_.blocks_[block].id].header->landingPad)
      giveException(block);
    decodeBlock(block);
  }
  graph_.firstItems_.push_back(static_cast<std::uint32_t>(graph_.items_.size()));
}

void ValueGraph::Decoder::decodeBlock(std::uint32_t block) {
  const Instruction *delayed = nullptr;
  for (const trace::InstructionId id : state_[graph_.blocks_[block].id].code) {
    const Instruction &instruction = state_[id];
    if (delayed != nullptr && !instruction.is(Instruction::InsideBundle))
      decode(*std::exchange(delayed, nullptr), block);
    if (instruction.behaviour.is(trace::Behaviour::DelaySlot) && delayed == nullptr)
      delayed = &instruction;
    else if (instruction.opcode != "BUNDLE")
      decode(instruction, block);
  }
  if (delayed != nullptr)
    decode(*delayed, block);
}

// What is live into a landing pad, and did not outlast the call, comes from the unwinder.
void ValueGraph::Decoder::giveException(std::uint32_t pad) {
  const Locations &locations = graph_.locations_;
  const std::vector<bool> *kept = nullptr;
  if (const std::uint32_t from = graph_.blocks_[pad].predecessors.front(); from != None)
    for (const trace::InstructionId id : state_[graph_.blocks_[from].id].code)
      for (const Operand &operand : state_[id].operands)
        if (operand.kind == OperandKind::RegisterMask)
          kept = &locations.inAny(static_cast<std::size_t>(operand.value));
  for (const trace::LiveIn &liveIn : state_[graph_.blocks_[pad].id].header->liveIns)
    for (const Location location : locations.ofPhysical(liveIn.reg))
      if (kept == nullptr || !(*kept)[location]) {
        graph_.atStart_[pad].push_back(graph_.size());
        graph_.nodes_.push_back({.kind = Kind::Given, .at = pad, .location = location});
      }
}

void ValueGraph::Decoder::decode(const Instruction &instruction, std::uint32_t block) {
  instruction_ = &instruction;
  transfer_ = graph_.transfers_.of(instruction);
  graph_.places_[instruction.id.index()] = static_cast<std::uint32_t>(graph_.items_.size());
  graph_.items_.push_back({.instruction = &instruction,
                           .block = block,
                           .firstRead = static_cast<std::uint32_t>(graph_.reads_.size()),
                           .firstWrite = graph_.size()});
  if (instruction.is(Instruction::Debug)) {
    for (std::size_t index = 0; index < instruction.operands.size(); ++index)
      if (instruction.operands[index].kind == OperandKind::Other)
        continue;
      else if (const auto slot = slotOf(instruction, index, graph_.locations_))
        readSlot(*slot, index);
      else
        read(index);
  } else if (!decodeCarrier()) {
    decodeOperation();
  }
  graph_.items_.back().readsEnd = static_cast<std::uint32_t>(graph_.reads_.size());
  graph_.items_.back().writesEnd = graph_.size();
}

void ValueGraph::Decoder::name(const Operand &operand) {
  const Locations &locations = graph_.locations_;
  named_.clear();
  if (operand.kind == OperandKind::PhysicalRegister) {
    const std::span<const Location> units = locations.ofPhysical(operand.value);
    named_.assign(units.begin(), units.end());
  } else if (operand.kind == OperandKind::VirtualRegister) {
    const Locations::Run run = locations.ofVirtual(operand.value);
    for (const std::uint32_t lane : locations.lanesOf(operand).named)
      named_.push_back(lane < run.count ? run.first + lane : Void);
  }
}

const Read *ValueGraph::Decoder::read(std::size_t index) {
  const Operand &operand = instruction_->operands[index];
  name(operand);
  if (named_.empty() || operand.is(Operand::Def))
    return nullptr;
  if (operand.is(Operand::Undef) && operand.kind == OperandKind::VirtualRegister)
    std::ranges::fill(named_, Void);
  const Read &made = graph_.reads_.emplace_back(
      Read{static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(named_.size()),
           static_cast<std::uint32_t>(graph_.sources_.size())});
  graph_.sources_.insert(graph_.sources_.end(), named_.begin(), named_.end());
  return &made;
}

const Read *ValueGraph::Decoder::readSlot(std::int64_t object, std::size_t operand) {
  const Locations::Run run = graph_.locations_.ofSlot(object);
  if (run.count == 0)
    return nullptr;
  const Read &made = graph_.reads_.emplace_back(
      Read{static_cast<std::uint16_t>(operand), static_cast<std::uint16_t>(run.count),
           static_cast<std::uint32_t>(graph_.sources_.size())});
  for (std::uint32_t lane = 0; lane < run.count; ++lane)
    graph_.sources_.push_back(run.first + lane);
  return &made;
}

void ValueGraph::Decoder::write(Kind kind, Location location, std::size_t operand, std::size_t lane,
                                std::uint32_t input) {
  if (location != Void && !graph_.locations_.isConstant(location))
    graph_.nodes_.push_back(
        {kind, static_cast<std::uint16_t>(operand), static_cast<std::uint16_t>(lane),
         static_cast<std::uint32_t>(graph_.items_.size() - 1), location, input});
}

void ValueGraph::Decoder::copy(const Read *from, std::size_t operand, Kind kind) {
  for (std::uint32_t lane = 0; lane < named_.size(); ++lane)
    if (from != nullptr && lane < from->lanes)
      write(kind, named_[lane], operand, lane, from->first + lane);
    else
      write(from != nullptr ? Kind::Padding : Kind::Undefined, named_[lane], operand, lane);
}

void ValueGraph::Decoder::fill(std::size_t operand, Kind kind) {
  name(instruction_->operands[operand]);
  for (std::size_t lane = 0; lane < named_.size(); ++lane)
    write(kind, named_[lane], operand, lane);
}

void ValueGraph::Decoder::undefineOtherLanes(std::size_t index) {
  const Operand &operand = instruction_->operands[index];
  if (operand.kind != OperandKind::VirtualRegister || !operand.is(Operand::Def) ||
      !operand.is(Operand::Undef))
    return;
  const Locations::Run run = graph_.locations_.ofVirtual(operand.value);
  const std::vector<std::uint32_t> &named = graph_.locations_.lanesOf(operand).named;
  for (std::uint32_t lane = 0; lane < run.count; ++lane)
    if (std::ranges::find(named, lane) == named.end())
      write(Kind::Undefined, run.first + lane, index, lane);
}

// An implicit def that overlaps what the instruction writes is only a note for liveness, as in
// "$al = SETCCr ..., implicit-def $eax". So is any on a carrier.
void ValueGraph::Decoder::writeImplicit() {
  const std::vector<Operand> &operands = instruction_->operands;
  const Item &item = graph_.items_.back();
  const auto isWritten = [&](Location location, ValueId end) {
    return std::ranges::count(graph_.nodes_.begin() + item.firstWrite, graph_.nodes_.begin() + end,
                              location, &Node::location) > 0;
  };
  const ValueId explicitEnd = graph_.size();
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const Operand &operand = operands[index];
    if (!operand.is(Operand::Def) || !operand.is(Operand::Implicit))
      continue;
    name(operand);
    const bool isNote = item.carries || std::ranges::any_of(named_, [&](Location one) {
                          return isWritten(one, explicitEnd);
                        });
    const bool keeps = std::ranges::any_of(operands, [&](const Operand &use) {
      return use.kind == operand.kind && use.value == operand.value && !use.is(Operand::Def) &&
             !use.is(Operand::Undef) && use.is(Operand::Implicit);
    });
    for (std::size_t lane = 0; lane < named_.size() && !(isNote && keeps); ++lane)
      if (!isWritten(named_[lane], graph_.size()))
        write(isNote ? Kind::Leftover : Kind::Result, named_[lane], index, lane, None);
  }
}

// "$eax = MOV32rr undef $ecx, implicit $cl" does carry $cl.
bool ValueGraph::Decoder::readsLeftovers(std::size_t index) const {
  const std::vector<Operand> &operands = instruction_->operands;
  const Operand &source = operands[index];
  if (source.kind != OperandKind::PhysicalRegister || !source.is(Operand::Undef))
    return false;
  const std::span<const Location> units = graph_.locations_.ofPhysical(source.value);
  return std::ranges::none_of(operands, [&](const Operand &use) {
    return use.kind == OperandKind::PhysicalRegister && !use.is(Operand::Def) &&
           !use.is(Operand::Undef) &&
           std::ranges::find_first_of(units, graph_.locations_.ofPhysical(use.value)) !=
               units.end();
  });
}

bool ValueGraph::Decoder::decodeCarrier() {
  const Instruction &instruction = *instruction_;
  const std::vector<Operand> &operands = instruction.operands;
  const std::string_view opcode = instruction.opcode;
  const bool defines = !operands.empty() && operands[0].is(Operand::Def);
  const auto slot = std::ranges::find(operands, OperandKind::FrameIndex, &Operand::kind);
  const Locations::Run run =
      slot != operands.end() ? graph_.locations_.ofSlot(slot->value) : Locations::Run();
  const auto move = [&](std::size_t from, std::size_t to) {
    const Read *source = read(from);
    undefineOtherLanes(to);
    name(operands[to]);
    copy(source, to, readsLeftovers(from) ? Kind::Leftover : Kind::Copy);
  };
  graph_.items_.back().carries = true;
  if (instruction.is(Instruction::Phi) && defines) {
    decodePhi();
  } else if (instruction.is(Instruction::Copy) && defines && operands.size() >= 2) {
    move(1, 0);
  } else if (transfer_.kind == Transfer::Kind::Move && namesRegister(operands[transfer_.from])) {
    move(transfer_.from, transfer_.to);
  } else if (transfer_.kind == Transfer::Kind::Spill && run.count > 0) {
    const Read *source = read(transfer_.from);
    named_.resize(run.count);
    std::iota(named_.begin(), named_.end(), run.first);
    copy(source, SlotOperand, readsLeftovers(transfer_.from) ? Kind::Leftover : Kind::Copy);
  } else if (transfer_.kind == Transfer::Kind::Reload && run.count > 0) {
    const Read *source = readSlot(slot->value);
    undefineOtherLanes(transfer_.to);
    name(operands[transfer_.to]);
    copy(source, transfer_.to);
  } else if (opcode == "IMPLICIT_DEF" && defines) {
    undefineOtherLanes(0);
    fill(0, Kind::Undefined);
  } else if (opcode == "KILL") {
    if (defines && operands.size() >= 2 && operands[0].kind == OperandKind::VirtualRegister)
      move(1, 0);
    else if (defines && operands.size() >= 2) {
      // It emits nothing. Its result has the lanes of its source, and whatever else is there.
      name(operands[1]);
      const std::vector<Location> kept =
          operands[1].is(Operand::Undef) ? std::vector<Location>() : named_;
      for (const Location location : graph_.locations_.ofPhysical(operands[0].value))
        if (std::ranges::find(kept, location) == kept.end())
          write(Kind::Leftover, location, 0, 0, None);
        else
          write(Kind::Copy, location, 0, 0, None);
    }
  } else if (defines && operands.size() >= 3 &&
             (opcode == "REG_SEQUENCE" || opcode == "INSERT_SUBREG" || opcode == "SUBREG_TO_REG")) {
    decodeComposite();
  } else {
    return graph_.items_.back().carries = false;
  }
  writeImplicit();
  return true;
}

void ValueGraph::Decoder::decodePhi() {
  const std::vector<Operand> &operands = instruction_->operands;
  const std::uint32_t block = graph_.items_.back().block;
  const std::vector<std::uint32_t> &predecessors = graph_.blocks_[block].predecessors;
  name(operands[0]);
  const std::size_t lanes = named_.size();
  const std::size_t first = graph_.inputs_.size();
  graph_.inputs_.resize(first + lanes * predecessors.size(), Void);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const ValueId made = graph_.size();
    write(Kind::Meeting, named_[lane], 0, lane,
          static_cast<std::uint32_t>(first + lane * predecessors.size()));
    if (made != graph_.size())
      graph_.nodes_.back().at = block;
  }
  for (std::size_t index = 1; index + 1 < operands.size(); index += 2) {
    const std::uint32_t from =
        graph_.blocks_.find(trace::BlockId(static_cast<std::uint32_t>(operands[index + 1].value)));
    const auto place =
        static_cast<std::size_t>(std::ranges::find(predecessors, from) - predecessors.begin());
    if (from == None || place == predecessors.size() || operands[index].is(Operand::Undef))
      continue;
    name(operands[index]);
    for (std::size_t lane = 0; lane < std::min(lanes, named_.size()); ++lane)
      graph_.inputs_[first + lane * predecessors.size() + place] = named_[lane];
  }
}

// Each of the three ends in pairs of a register and the part of the result that it fills.
void ValueGraph::Decoder::decodeComposite() {
  const std::vector<Operand> &operands = instruction_->operands;
  const bool isSequence = instruction_->opcode == "REG_SEQUENCE";
  const Read *base = isSequence ? nullptr : read(1);
  const Kind rest = instruction_->opcode == "SUBREG_TO_REG" ? Kind::Padding : Kind::Undefined;
  undefineOtherLanes(0);
  name(operands[0]);
  const std::vector<Location> whole = named_;
  if (base != nullptr)
    copy(base, 0);
  else
    fill(0, rest);
  for (std::size_t index = isSequence ? 1 : 2; index + 1 < operands.size(); index += 2) {
    if (operands[index + 1].kind != OperandKind::Immediate)
      break;
    const Read *part = read(index);
    named_.clear();
    // Once the result is a physical register, it has the part at its low end, or is not followed.
    if (operands[0].kind == OperandKind::PhysicalRegister && part != nullptr)
      named_.assign(whole.begin(),
                    whole.begin() + std::min<std::ptrdiff_t>(part->lanes, std::ssize(whole)));
    else
      for (const std::uint32_t lane : graph_.locations_.lanesOf(operands[index + 1]).named)
        named_.push_back(lane < whole.size() ? whole[lane] : Void);
    copy(part, 0);
  }
}

void ValueGraph::Decoder::decodeOperation() {
  const Instruction &instruction = *instruction_;
  const std::vector<Operand> &operands = instruction.operands;
  for (std::size_t index = 0; index < operands.size(); ++index)
    read(index);
  if (instruction.is(Instruction::Return)) // If the code goes on, it has not happened.
    return;
  decodeSlots();
  const bool reloads = transfer_.kind == Transfer::Kind::Reload &&
                       graph_.reads_.size() > graph_.items_.back().firstRead &&
                       graph_.reads_.back().operand == SlotOperand;
  for (std::size_t index = 0; index < operands.size(); ++index)
    undefineOtherLanes(index);
  for (std::size_t index = 0; index < operands.size(); ++index)
    if (reloads && index == transfer_.to) {
      name(operands[index]);
      copy(&graph_.reads_.back(), index, Kind::Reloaded);
    } else if (operands[index].is(Operand::Def) && !operands[index].is(Operand::Implicit)) {
      fill(index, Kind::Result);
    }
  writeImplicit();

  const ValueId resultsEnd = graph_.size();
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (operands[index].kind != OperandKind::RegisterMask)
      continue;
    std::vector<bool> kept =
        graph_.locations_.inAny(static_cast<std::size_t>(operands[index].value));
    for (ValueId result = graph_.items_.back().firstWrite; result < resultsEnd; ++result)
      if (graph_.locations_.isUnit(graph_[result].location))
        kept[graph_[result].location] = true;
    for (Location unit = 1; unit < kept.size(); ++unit)
      if (!kept[unit] && !graph_.isReserved(unit))
        write(Kind::Clobbered, unit, index, 0);
  }
}

// The address says which slot it is, as long as it has a frame index. After that the memory operand
// has to.
void ValueGraph::Decoder::decodeSlots() {
  const Instruction &instruction = *instruction_;
  const auto reach = [&](std::int64_t object, bool loads, bool stores) {
    const Locations::Run run = graph_.locations_.ofSlot(object);
    if (loads)
      readSlot(object);
    if (!stores)
      return;
    named_.resize(run.count);
    std::iota(named_.begin(), named_.end(), run.first);
    if (transfer_.kind == Transfer::Kind::Spill)
      for (const Read &one : std::span(graph_.reads_).subspan(graph_.items_.back().firstRead))
        if (one.operand == transfer_.from)
          return copy(&one, SlotOperand, readsLeftovers(one.operand) ? Kind::Leftover : Kind::Copy);
    for (std::size_t lane = 0; lane < named_.size(); ++lane)
      write(Kind::Result, named_[lane], SlotOperand, lane);
  };
  unsigned flags = 0;
  for (const trace::Access &access : instruction.behaviour.accesses)
    if (access.slot && graph_.locations_.ofSlot(*access.slot).count > 0)
      flags |= access.flags;
  bool addressed = false;
  for (const Operand &operand : instruction.operands)
    if (operand.kind == OperandKind::FrameIndex &&
        graph_.locations_.ofSlot(operand.value).count > 0) {
      addressed = true;
      const bool stores =
          flags != 0 ? (flags & trace::Access::Store) != 0 : instruction.is(Instruction::MayStore);
      reach(operand.value,
            flags != 0 ? (flags & trace::Access::Load) != 0
                       : instruction.is(Instruction::MayLoad) || !stores,
            stores);
    }
  for (const trace::Access &access : instruction.behaviour.accesses)
    if (access.slot && !addressed)
      reach(*access.slot, access.is(trace::Access::Load), access.is(trace::Access::Store));
}

} // namespace cglens::analysis::flow
