#include "engine/analysis/registers/effects.h"

namespace cglens::analysis {

using trace::BlockId;
using trace::Instruction;
using trace::InstructionId;
using trace::Operand;

namespace {

bool reads(const Operand &operand) {
  return !operand.is(Operand::Undef) && !operand.is(Operand::Debug) &&
         (!operand.is(Operand::Def) || operand.subRegister != 0);
}

void note(std::vector<Effects::Bits> &list, BlockId block, Effects::Atom atom) {
  if (list.empty() || list.back().block != block)
    list.push_back({block});
  list.back().atoms |= Effects::Word{1} << (atom % Effects::AtomsInWord);
}

} // namespace

Effects::Effects(const replay::Timeline &timeline, const replay::State &state, Values wanted)
    : state_(state), masks_(timeline.function().masks), subtarget_(timeline.subtarget(state)),
      reserved_(reservedRegisters(timeline, state)), wanted_(wanted),
      physicals_(subtarget_ != nullptr ? subtarget_->registers.size() : 0, None) {
  // A write of a physical register counts only for the atoms that something reads.
  const std::vector<BlockId> blocks = state.presentBlocks();
  std::vector<std::vector<Act>> acts;
  acts.reserve(blocks.size());
  for (const BlockId block : blocks) {
    std::vector<Act> &own = acts.emplace_back(actsOf(state, block));
    // A BUNDLE only sums up the instructions inside it.
    static const trace::Name Bundle("BUNDLE");
    std::erase_if(own, [](const Act &act) { return act.instruction->opcode == Bundle; });
    for (const Act &act : own)
      for (const Operand &operand : act.operands)
        if (operand.kind == trace::OperandKind::PhysicalRegister && reads(operand))
          if (const std::optional<Value> value = followed(operand))
            indexOf(*value);
  }
  listAtomsOfUnits();
  extents_.resize(state.blocks.size());
  for (std::size_t index = 0; const BlockId block : blocks) {
    const std::size_t first = uses_.size();
    for (const Act &act : acts[index++]) {
      const std::size_t start = uses_.size();
      addReads(block, act);
      addWrites(block, act);
      if (start < uses_.size())
        uses_[start].begins = true;
    }
    extents_[block.index()] = {first, uses_.size()};
  }
}

std::optional<Value> Effects::followed(const Operand &operand) const {
  if (wanted_ == Values::Physical && operand.kind != trace::OperandKind::PhysicalRegister)
    return std::nullopt;
  const std::optional<Value> value = valueOf(operand);
  if (!value || value->kind != Value::Kind::Physical)
    return value;
  if (value->number >= physicals_.size())
    return std::nullopt;
  return reserved_ != nullptr && !reserved_->clobbers(value->number) ? std::nullopt : value;
}

std::uint32_t Effects::indexOf(Value value, bool withAtoms) {
  const bool physical = value.kind == Value::Kind::Physical;
  std::uint32_t &index =
      physical ? physicals_[value.number]
               : others_
                     .try_emplace(Word{static_cast<std::uint8_t>(value.kind)} << 32U | value.number,
                                  None)
                     .first->second;
  if (index == None) {
    index = static_cast<std::uint32_t>(values.size());
    const auto first = static_cast<Atom>(owners.size());
    owners.resize(first + (!withAtoms ? 0 : physical ? unitsOf(value).size() : 1), index);
    values.push_back({value, first, static_cast<Atom>(owners.size())});
    words.resize(owners.size() / AtomsInWord + 1);
  }
  return index;
}

const std::vector<std::uint32_t> &Effects::unitsOf(Value reg) const {
  return subtarget_->registers[reg.number].units;
}

void Effects::listAtomsOfUnits() {
  for (const Followed &one : values)
    for (Atom atom = one.first; atom < one.end; ++atom)
      atomsOfUnit_[unitsOf(one.value)[atom - one.first]].push_back(atom);
}

void Effects::addReads(BlockId block, const Act &act) {
  const std::span<const Operand> operands = act.operands;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const std::optional<Value> value =
        reads(operands[index]) ? followed(operands[index]) : std::nullopt;
    if (!value)
      continue;
    const std::uint32_t read = indexOf(*value);
    const bool isPhi = act.instruction->is(Instruction::Phi);
    if (!isPhi)
      uses_.push_back({act.instruction->id, read});
    for (Atom atom = values[read].first; atom < values[read].end; ++atom) {
      OfWord &word = words[atom / AtomsInWord];
      if (!isPhi && (word.written.empty() || word.written.back().block != block ||
                     (word.written.back().atoms >> (atom % AtomsInWord) & 1U) == 0))
        note(word.exposed, block, atom);
      else if (isPhi && index + 1 < operands.size() &&
               operands[index + 1].kind == trace::OperandKind::Block)
        note(word.feedingPhis, BlockId(operands[index + 1].value), atom);
    }
  }
}

template <class Make>
std::uint32_t Effects::listFor(std::vector<std::uint32_t> &known, std::size_t key, Make make) {
  known.resize(std::max(known.size(), key + 1), None);
  if (known[key] == None) {
    known[key] = static_cast<std::uint32_t>(atomLists_.size());
    make(atomLists_.emplace_back());
  }
  return known[key];
}

void Effects::addWrite(BlockId block, InstructionId by, std::uint32_t list) {
  if (!atomLists_[list].empty())
    uses_.push_back({by, list, Use::Kind::Write});
  for (const Atom atom : atomLists_[list])
    note(words[atom / AtomsInWord].written, block, atom);
}

void Effects::addWrite(BlockId block, InstructionId by, Value value, bool deadIfUnread) {
  const bool physical = value.kind == Value::Kind::Physical;
  const std::uint32_t index = indexOf(value, !physical);
  if (deadIfUnread)
    uses_.push_back({by, index, Use::Kind::DeadIfUnread});
  addWrite(block, by, listFor(listOfValue_, index, [&](std::vector<Atom> &atoms) {
             if (!physical)
               return atoms.push_back(values[index].first);
             for (const std::uint32_t unit : unitsOf(value))
               std::ranges::copy(atomsOfUnit_[unit], std::back_inserter(atoms));
           }));
}

void Effects::addWrites(BlockId block, const Act &act) {
  const InstructionId id = act.instruction->id;
  if (state_.level == trace::Level::Ir && act.instruction->text.starts_with('%'))
    addWrite(block, id, {Value::Kind::Instruction, id.index()}, true);
  for (const Operand &operand : act.operands)
    if (const auto value = operand.is(Operand::Def) ? followed(operand) : std::nullopt) {
      addWrite(block, id, *value,
               value->kind != Value::Kind::Physical || operand.is(Operand::Dead));
    } else if (const auto mask = static_cast<std::size_t>(operand.value);
               operand.kind == trace::OperandKind::RegisterMask) {
      addWrite(block, id, listFor(listOfMask_, mask, [&](std::vector<Atom> &atoms) {
                 for (const auto &[unit, all] : atomsOfUnit_)
                   std::ranges::copy_if(all, std::back_inserter(atoms), [&](Atom atom) {
                     return masks_[mask].clobbers(values[owners[atom]].value.number);
                   });
               }));
    }
}

} // namespace cglens::analysis
