#include "engine/analysis/flow/transfers.h"

#include "engine/analysis/flow/licences.h"
#include "engine/analysis/flow/shapes.h"

namespace cglens::analysis::flow {

using trace::Instruction;
using trace::Operand;
using trace::Transfer;

namespace {

std::span<const std::uint32_t> unitsOf(const Operand &operand, const trace::Subtarget &subtarget) {
  if (operand.kind != trace::OperandKind::PhysicalRegister ||
      static_cast<std::uint64_t>(operand.value) >= subtarget.registers.size())
    return {};
  return subtarget.registers[operand.value].units;
}

/// If it writes a part of the copy's destination from the same part of its source.
std::optional<Transfer> partOf(const Instruction &copy, const Instruction &made,
                               const trace::Subtarget &subtarget) {
  if (made.operands.empty() || !made.operands[0].is(Operand::Def) ||
      made.is(Instruction::MayLoad) || made.is(Instruction::MayStore) ||
      unitsOf(made.operands[0], subtarget).empty())
    return std::nullopt;
  const std::span<const std::uint32_t> to = unitsOf(copy.operands[0], subtarget);
  const std::span<const std::uint32_t> from = unitsOf(copy.operands[1], subtarget);
  const auto lane = static_cast<std::size_t>(
      std::ranges::find(to, unitsOf(made.operands[0], subtarget).front()) - to.begin());
  for (std::uint32_t index = 1;
       index < made.operands.size() && lane < std::min(to.size(), from.size()); ++index)
    if (const Operand &use = made.operands[index];
        !use.is(Operand::Def) && !use.is(Operand::Implicit) && !unitsOf(use, subtarget).empty() &&
        unitsOf(use, subtarget).front() == from[lane])
      return Transfer{Transfer::Kind::Move, index, 0};
  return std::nullopt;
}

/// Of an instruction that an allocator has made, and not by folding.
Transfer spillOrReloadOf(const Instruction &made) {
  const auto slot =
      std::ranges::find(made.operands, trace::OperandKind::FrameIndex, &Operand::kind);
  const bool stores = made.is(Instruction::MayStore);
  if (slot == made.operands.end() || stores == made.is(Instruction::MayLoad))
    return {};
  const auto isValue = [&](const Operand &one) {
    return namesRegister(one) && !one.is(Operand::Implicit) && one.is(Operand::Def) != stores;
  };
  if (std::ranges::count_if(made.operands, isValue) != 1)
    return {};
  const auto operand = static_cast<std::uint32_t>(std::ranges::find_if(made.operands, isValue) -
                                                  made.operands.begin());
  const auto object = static_cast<std::int32_t>(slot->value);
  return stores ? Transfer{Transfer::Kind::Spill, operand, 0, object}
                : Transfer{Transfer::Kind::Reload, 0, operand, object};
}

} // namespace

Transfers::Transfers(const replay::Timeline &timeline) {
  replay::State state;
  std::optional<replay::State> beforeLowering;
  std::vector<const Instruction *> latest;
  std::unordered_set<trace::InstructionId> folded;
  std::size_t older = 0; // The instructions from before this pass.
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (!beforeLowering && timeline.pass(index).name == "postrapseudos")
      beforeLowering = state;
    if (step.code) {
      state.apply(*step.code);
      latest.resize(state.instructions.size());
      corrected_.resize(state.instructions.size());
      for (const Instruction &version : step.code->instructions) {
        const Instruction *former = std::exchange(latest[version.id.index()], &version);
        if (former == nullptr && version.clonedFrom.index() < latest.size())
          former = latest[version.clonedFrom.index()];
        if (former != nullptr && folded.contains(former->id)) {
          folded.insert(version.id);
          correct(version, {});
        } else if (version.transfer.kind == Transfer::Kind::Move &&
                   version.operands[version.transfer.to].kind ==
                       trace::OperandKind::VirtualRegister) {
          const bool splits = version.id.index() >= older && !version.clonedFrom &&
                              isAllocator(timeline.pass(index));
          if (!splits && (former == nullptr || of(*former).kind != Transfer::Kind::Move))
            correct(version, {});
        } else if (version.id.index() >= older && version.transfer.kind == Transfer::Kind::None &&
                   isAllocator(timeline.pass(index))) {
          correct(version, spillOrReloadOf(version));
        } else if (former != nullptr) {
          inherit(version, *former);
        }
      }
    }
    if (const auto *fold = step.as<trace::event::RegFold>();
        fold != nullptr && !state[fold->original].is(Instruction::Copy) &&
        of(state[fold->original]).kind == Transfer::Kind::None) {
      folded.insert(fold->instruction);
      correct(state[fold->instruction], {});
    }
    if (step.depth > 0)
      continue;
    older = state.instructions.size();
    if (const trace::Subtarget *subtarget = timeline.subtarget(state);
        beforeLowering && subtarget != nullptr)
      findLoweredCopies(*beforeLowering, state, *subtarget);
    beforeLowering.reset();
  }
}

void Transfers::correct(const Instruction &version, const Transfer &transfer) {
  if (transfer == of(version))
    return;
  corrected_[version.id.index()] = true;
  corrections_[&version] = transfer;
}

void Transfers::inherit(const Instruction &version, const Instruction &former) {
  const Transfer was = of(former);
  const std::vector<trace::Access> &accesses = version.behaviour.accesses;
  const auto keeps = [&](std::uint32_t operand) {
    return operand < version.operands.size() && namesRegister(version.operands[operand]) &&
           version.operands[operand].is(Operand::Def) == former.operands[operand].is(Operand::Def);
  };
  if (version.behaviour.is(trace::Behaviour::Predicated) || was.kind == Transfer::Kind::None)
    return;
  if (was.kind == Transfer::Kind::Move) {
    if (was != former.transfer && version.opcode == former.opcode && keeps(was.from) &&
        keeps(was.to))
      correct(version, was);
  } else if (version.transfer.kind == Transfer::Kind::None &&
             (hasFrameIndex(version) || (accesses.size() == 1 && accesses.front().slot)) &&
             keeps(was.kind == Transfer::Kind::Spill ? was.from : was.to)) {
    correct(version, was);
  }
}

// What stands for a copy lies between the same two instructions as the copy did.
void Transfers::findLoweredCopies(const replay::State &before, const replay::State &after,
                                  const trace::Subtarget &subtarget) {
  for (const trace::BlockId block : after.layout(after.level)) {
    if (!before.has(block))
      continue;
    const std::vector<trace::InstructionId> &were = before[block].code;
    auto gap = were.begin();
    for (const trace::InstructionId id : after[block].code) {
      if (before.has(id)) {
        gap = std::find(gap, were.end(), id);
        gap += gap != were.end() ? 1 : 0;
        continue;
      }
      for (auto gone = gap; gone != were.end() && !after.has(*gone); ++gone)
        if (const Instruction &copy = before[*gone];
            copy.is(Instruction::Copy) && copy.operands.size() >= 2 &&
            after[id].transfer.kind == Transfer::Kind::None)
          if (const std::optional<Transfer> move = partOf(copy, after[id], subtarget))
            correct(after[id], *move);
    }
  }
}

} // namespace cglens::analysis::flow
