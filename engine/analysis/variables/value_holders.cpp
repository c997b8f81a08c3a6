#include "engine/analysis/variables/value_holders.h"

#include <algorithm>
#include <set>

namespace cglens::analysis {

using trace::Instruction;
using trace::Operand;
using trace::OperandKind;
using trace::Transfer;

namespace {

bool isSamePlace(const Operand &one, const Operand &other) {
  return one.kind == other.kind && one.value == other.value;
}

/// Once the frame is laid out, only the memory operand still names the slot.
bool storesInto(const Instruction &instruction, std::int64_t slot) {
  if (instruction.transfer.kind == Transfer::Kind::Spill)
    return instruction.transfer.slot == slot;
  if (!instruction.is(Instruction::MayStore))
    return false;
  const std::string name = "into %stack." + std::to_string(slot);
  const std::size_t at = instruction.text.find(name);
  return at != std::string::npos &&
         std::isdigit(static_cast<unsigned char>(instruction.text[at + name.size()])) == 0;
}

/// A COPY needs no word from the target.
Transfer transferOf(const Instruction &instruction) {
  return instruction.is(Instruction::Copy) && instruction.operands.size() >= 2
             ? Transfer{Transfer::Kind::Move, 1, 0}
             : instruction.transfer;
}

/// True if `start` has changed.
bool meet(std::optional<Holders> &start, const Holders &incoming, std::uint32_t block) {
  if (!start || (incoming.places.empty() && !start->places.empty())) {
    start = incoming;
    return true;
  }
  const std::size_t lost = std::erase_if(start->places, [&](const Operand &place) {
    return std::ranges::none_of(incoming.places,
                                [&](const Operand &one) { return isSamePlace(one, place); });
  });
  if (lost > 0 && start->places.empty())
    start->meeting = block;
  return lost > 0;
}

} // namespace

ValueHolders::ValueHolders(const LinearCode &code, const FlowGraph &flow,
                           std::vector<Origin> origins)
    : code_(code), flow_(flow), origins_(std::move(origins)) {}

// A wider move takes a value along, as one of $rax does what is in $eax.
bool ValueHolders::carries(const Operand &source, const Operand &holder) const {
  if (isSamePlace(source, holder))
    return source.subRegister == 0;
  const trace::Subtarget *subtarget = code_.timeline().subtarget(code_.state());
  const auto find = [&](const Operand &one) {
    const auto index = static_cast<std::size_t>(one.value);
    return one.kind == OperandKind::PhysicalRegister && subtarget != nullptr &&
                   index < subtarget->registers.size()
               ? &subtarget->registers[index]
               : nullptr;
  };
  const trace::Register *whole = find(source);
  const trace::Register *held = find(holder);
  const trace::Register *first = find(origins_.front().place);
  return whole != nullptr && held != nullptr && first != nullptr && held->dwarfRegister != 0 &&
         whole->dwarfRegister == held->dwarfRegister && whole->overlaps(*held) &&
         first->bits != 0 && whole->bits >= first->bits;
}

void ValueHolders::apply(Holders &holders, Position at) const {
  const Instruction &instruction = code_[at];
  const Transfer transfer = transferOf(instruction);
  const Operand slot{OperandKind::FrameIndex, transfer.slot};
  std::optional<Operand> gained;
  if (transfer.kind != Transfer::Kind::None) {
    const Operand &from =
        transfer.kind == Transfer::Kind::Reload ? slot : instruction.operands[transfer.from];
    const Operand &to =
        transfer.kind == Transfer::Kind::Spill ? slot : instruction.operands[transfer.to];
    if (to.subRegister == 0 &&
        std::ranges::any_of(holders.places, [&](const Operand &one) { return carries(from, one); }))
      gained = Operand{to.kind, to.value};
  }
  std::optional<Value> clobbered;
  std::erase_if(holders.places, [&](const Operand &place) {
    const std::optional<Value> reg = registerOf(place);
    const bool lost =
        reg ? code_.clobberOf(at, *reg) != nullptr : storesInto(instruction, place.value);
    clobbered = lost ? reg : clobbered;
    return lost;
  });
  if (gained && std::ranges::none_of(holders.places,
                                     [&](const Operand &one) { return isSamePlace(one, *gained); }))
    holders.places.push_back(*gained);
  if (holders.places.empty())
    holders = {.clobber = at, .clobbered = clobbered};
}

void ValueHolders::run(Holders &holders, Stretch stretch) const {
  if (const auto next = std::ranges::lower_bound(origins_, stretch.end, {}, &Origin::at);
      next != origins_.begin() && next[-1].at >= stretch.begin) {
    holders = {{next[-1].place}};
    stretch.begin = next[-1].at + 1;
  }
  for (Position at = stretch.begin; at < stretch.end && !holders.places.empty(); ++at)
    if (code_.emitsCode(at))
      apply(holders, at);
}

// The value is nowhere when control comes to a block that dominates all its origins. So for a block
// in the reign of that one, no block outside needs a look.
const Holders &ValueHolders::atStartOf(std::uint32_t wanted) const {
  static const Holders Nothing;
  const auto idOf = [&](std::uint32_t block) { return code_.blocks()[block].id; };
  if (!root_ || (*root_ != 0 && !flow_.dominates(idOf(*root_), idOf(wanted)))) {
    trace::BlockId common;
    for (const Origin &origin : origins_)
      if (origin.at != Nowhere)
        common = flow_.commonDominator(common, idOf(code_.blockAt(origin.at)));
    root_ = common && flow_.dominates(common, idOf(wanted)) ? code_.find(common).value_or(0) : 0;
    solve(*root_);
  }
  const auto found = starts_.find(wanted);
  return found != starts_.end() && found->second ? *found->second : Nothing;
}

void ValueHolders::solve(std::uint32_t root) const {
  starts_ = {{root, Holders()}};
  for (std::set<std::uint32_t> pending{root}; !pending.empty();) {
    const std::uint32_t index = pending.extract(pending.begin()).value();
    const LinearCode::Block &block = code_.blocks()[index];
    Holders holders = starts_[index].value_or(Holders());
    run(holders, {block.begin, block.end});
    for (const std::uint32_t next : block.successors)
      if ((root == 0 || flow_.dominates(code_.blocks()[root].id, code_.blocks()[next].id)) &&
          meet(starts_[next], holders, next))
        pending.insert(next);
  }
}

Holders ValueHolders::after(Position at) const {
  const std::uint32_t block = code_.blockAt(at);
  const Position begin = code_.blocks()[block].begin;
  Holders holders;
  if (std::ranges::none_of(origins_,
                           [&](const Origin &one) { return one.at >= begin && one.at <= at; }))
    holders = atStartOf(block);
  run(holders, {begin, at + 1});
  return holders;
}

} // namespace cglens::analysis
