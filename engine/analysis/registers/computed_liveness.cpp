// An atom is what is live or not: a whole value, or one unit of a physical register that is read.
// Each instruction's effect on atoms is read once. Each atom is then followed backwards from the
// blocks that read it, and last every block is walked upwards from what is live out of it.
#include "engine/analysis/registers/computed_liveness.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/registers/execution_order.h"

namespace cglens::analysis {
namespace {

using trace::BlockId;
using trace::Instruction;
using trace::InstructionId;
using trace::Operand;
using Atom = std::uint32_t;

bool reads(const Operand &operand) {
  return !operand.is(Operand::Undef) && !operand.is(Operand::Debug) &&
         (!operand.is(Operand::Def) || operand.subRegister != 0);
}

struct FirstReserved {
  explicit FirstReserved(const replay::Timeline &timeline) {
    for (const trace::Step &step : timeline.function().steps)
      if (!mask && step.code && step.code->facts)
        mask = step.code->facts->reserved;
  }
  std::optional<std::uint32_t> mask;
};

class Solver {
public:
  Solver(const replay::Timeline &timeline, const replay::State &state, Values wanted)
      : state_(state), masks_(timeline.function().masks), subtarget_(timeline.subtarget(state)),
        reserved_(reservedRegisters(timeline, state)), wanted_(wanted),
        blocks_(state.presentBlocks()), effects_(state.blocks.size()),
        liveOut_(state.blocks.size()) {}

  LiveRanges solve(const std::vector<BlockId> &within) && {
    for (const BlockId block : blocks_)
      for (const Act &act : actsOf(state_, block))
        if (act.instruction->opcode != "BUNDLE") // It only sums up the instructions inside it.
          readUses(block, act);
    for (const BlockId block : blocks_)
      readDefs(block);
    propagate();
    for (const BlockId block : within)
      walkUp(block);
    return std::move(ranges_);
  }

private:
  struct AtomFacts {
    Value value;
    std::vector<BlockId> exposedIn; ///< Read there before any write.
    std::vector<BlockId> writtenIn;
    std::vector<BlockId> feedsPhiFrom;
  };
  struct Effect {
    const Instruction *instruction = nullptr;
    std::span<const Operand> operands;
    std::vector<Atom> reads;
    std::vector<Atom> writes;
    std::vector<Value> deadIfUnread;
  };

  std::optional<Value> followed(const Operand &operand) const {
    const std::optional<Value> value = valueOf(operand);
    if (!value || value->kind != Value::Kind::Physical)
      return wanted_ == Values::All ? value : std::nullopt;
    if (subtarget_ == nullptr || value->number >= subtarget_->registers.size())
      return std::nullopt;
    return reserved_ != nullptr && !reserved_->clobbers(value->number) ? std::nullopt : value;
  }

  const std::vector<Atom> &atomsOf(Value value) {
    const auto [entry, isNew] = atomsOfValue_.try_emplace(value);
    const auto add = [&, &atoms = entry->second] {
      atoms_.push_back({value});
      return atoms.emplace_back(static_cast<Atom>(atoms_.size() - 1));
    };
    if (isNew && value.kind == Value::Kind::Physical)
      for (const std::uint32_t unit : subtarget_->registers[value.number].units)
        atomsOfUnit_[unit].push_back(add());
    else if (isNew)
      add();
    return entry->second;
  }

  void readUses(BlockId block, const Act &act) {
    const Instruction &instruction = *act.instruction;
    const std::span<const Operand> operands = act.operands;
    Effect &effect = effects_[block.index()].emplace_back(Effect{&instruction, operands});
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const std::optional<Value> value = followed(operands[index]);
      if (!value || !reads(operands[index]))
        continue;
      for (const Atom atom : atomsOf(*value))
        if (!instruction.is(Instruction::Phi))
          effect.reads.push_back(atom);
        else if (index + 1 < operands.size() &&
                 operands[index + 1].kind == trace::OperandKind::Block)
          atoms_[atom].feedsPhiFrom.emplace_back(operands[index + 1].value);
    }
  }

  void write(Effect &effect, Value value, bool deadIfUnread) {
    if (deadIfUnread)
      effect.deadIfUnread.push_back(value);
    const auto add = [&](const std::vector<Atom> &atoms) {
      effect.writes.insert(effect.writes.end(), atoms.begin(), atoms.end());
    };
    if (value.kind != Value::Kind::Physical)
      return add(atomsOf(value));
    for (const std::uint32_t unit : subtarget_->registers[value.number].units)
      add(atomsOfUnit_[unit]);
  }

  void readDefs(Effect &effect) {
    const Instruction &instruction = *effect.instruction;
    if (state_.level == trace::Level::Ir && instruction.text.starts_with('%'))
      write(effect, {Value::Kind::Instruction, instruction.id.index()}, true);
    for (const Operand &operand : effect.operands)
      if (const std::optional<Value> value = followed(operand); value && operand.is(Operand::Def))
        write(effect, *value, value->kind != Value::Kind::Physical || operand.is(Operand::Dead));
      else if (operand.kind == trace::OperandKind::RegisterMask)
        for (const auto &[unit, atoms] : atomsOfUnit_)
          for (const Atom atom : atoms)
            if (masks_[static_cast<std::size_t>(operand.value)].clobbers(atoms_[atom].value.number))
              effect.writes.push_back(atom);
  }

  void readDefs(BlockId block) {
    const auto note = [&](std::vector<BlockId> &blocks) {
      if (blocks.empty() || blocks.back() != block)
        blocks.push_back(block);
    };
    for (Effect &effect : effects_[block.index()]) {
      readDefs(effect);
      for (const Atom atom : effect.reads)
        if (AtomFacts &facts = atoms_[atom];
            facts.writtenIn.empty() || facts.writtenIn.back() != block)
          note(facts.exposedIn);
      for (const Atom atom : effect.writes)
        note(atoms_[atom].writtenIn);
    }
  }

  bool isSetByUnwinder(BlockId block, Value value) const {
    const trace::Block &header = *state_[block].header;
    return header.landingPad && std::ranges::any_of(header.liveIns, [&](const trace::LiveIn &one) {
             return overlap(value, {Value::Kind::Physical, one.reg}, subtarget_);
           });
  }

  void propagate() {
    const FlowGraph flow(state_);
    constexpr Atom None = UINT32_MAX;
    std::vector<Atom> stops(state_.blocks.size(), None);
    for (Atom atom = 0; atom < atoms_.size(); ++atom) {
      const AtomFacts &facts = atoms_[atom];
      std::vector<BlockId> work = facts.feedsPhiFrom;
      const auto enter = [&](BlockId block) {
        if (!isSetByUnwinder(block, facts.value))
          work.insert(work.end(), flow.predecessors(block).begin(), flow.predecessors(block).end());
      };
      for (const BlockId block : facts.writtenIn)
        stops[block.index()] = atom;
      std::ranges::for_each(facts.exposedIn, enter);
      while (!work.empty()) {
        const BlockId block = work.back();
        work.pop_back();
        if (!state_.has(block))
          continue;
        if (std::vector<Atom> &out = liveOut_[block.index()]; out.empty() || out.back() != atom) {
          out.push_back(atom);
          if (stops[block.index()] != atom)
            enter(block);
        }
      }
    }
  }

  void walkUp(BlockId block) {
    struct Open {
      InstructionId to;
      std::set<Atom> atoms;
    };
    std::map<Value, Open> open;
    std::vector<std::pair<Value, Span>> spans;
    const auto read = [&](const std::vector<Atom> &atoms, InstructionId by) {
      for (const Atom atom : atoms)
        open.try_emplace(atoms_[atom].value, Open{by}).first->second.atoms.insert(atom);
    };
    read(liveOut_[block.index()], {});
    const std::vector<Effect> &effects = effects_[block.index()];
    for (std::size_t index = effects.size(); index-- > 0;) {
      const Effect &effect = effects[index];
      const InstructionId id = effect.instruction->id;
      for (const Value value : effect.deadIfUnread)
        if (!open.contains(value))
          spans.push_back({value, {block, id, id}});
      for (const Atom atom : effect.writes)
        if (const auto one = open.find(atoms_[atom].value);
            one != open.end() && one->second.atoms.erase(atom) > 0 && one->second.atoms.empty()) {
          spans.push_back({one->first, {block, id, one->second.to}});
          open.erase(one);
        }
      read(effect.reads, id);
    }
    for (const auto &[value, rest] : open)
      ranges_[value].push_back({block, {}, rest.to, rest.atoms.size() < atomsOf(value).size()});
    for (std::size_t index = spans.size(); index-- > 0;)
      if (std::vector<Span> &known = ranges_[spans[index].first];
          known.empty() || known.back() != spans[index].second)
        known.push_back(spans[index].second);
  }

  const replay::State &state_;
  const std::vector<trace::RegisterMask> &masks_;
  const trace::Subtarget *subtarget_;
  const trace::RegisterMask *reserved_;
  Values wanted_;
  std::vector<BlockId> blocks_;
  std::vector<AtomFacts> atoms_;
  std::map<Value, std::vector<Atom>> atomsOfValue_;
  std::map<std::uint32_t, std::vector<Atom>> atomsOfUnit_;
  std::vector<std::vector<Effect>> effects_; ///< By block.
  std::vector<std::vector<Atom>> liveOut_;
  LiveRanges ranges_;
};

} // namespace

const trace::RegisterMask *reservedRegisters(const replay::Timeline &timeline,
                                             const replay::State &state) {
  const auto mask =
      state.facts.reserved ? state.facts.reserved : timeline.derived<FirstReserved>().mask;
  return mask ? &timeline.function().masks[*mask] : nullptr;
}

LiveRanges computeLiveness(const replay::Timeline &timeline, const replay::State &state,
                           Values wanted) {
  return Solver(timeline, state, wanted).solve(state.presentBlocks());
}

LiveRanges computeLiveness(const replay::Timeline &timeline, const replay::State &state,
                           const std::vector<BlockId> &blocks) {
  return Solver(timeline, state, Values::Physical).solve(blocks);
}

} // namespace cglens::analysis
