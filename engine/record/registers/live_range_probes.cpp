// Edits of live ranges: coalescing, rematerialising, folding, and removing dead defs.
#include "engine/record/registers/live_range_probes.h"
#include "engine/record/llvm_version.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/registers/decisions/allocation.h"
#include "engine/record/registers/kept_copies.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/LiveRangeEdit.h>

namespace cglens::record {
namespace {

namespace event = trace::event;
using Block = llvm::MachineBasicBlock;
using Instruction = llvm::MachineInstr;
using Instructions = llvm::SmallVectorImpl<Instruction *>;

/// The caller goes on to erase `original`, so the step lasts until the next look.
template <class Fold>
Instruction *recordFold(const Instruction &original, llvm::ArrayRef<unsigned> operands,
                        const Instruction *load, Fold fold) {
  FunctionRecording *recording = editingRanges();
  const llvm::Register reg = original.getOperand(operands.front()).getReg();
  Instruction *folded = fold();
  if (recording == nullptr || folded == nullptr || !reg.isVirtual())
    return folded;
  MachineShadow &shadow = recording->machine();
  recording->label([&shadow, folded,
                    step = event::RegFold{
                        virtualOf(reg), {}, shadow.idOf(&original), shadow.idOf(load)}]() mutable {
    step.instruction = shadow.idOf(folded);
    return trace::Step{step};
  });
  return folded;
}

/// The spiller has added the new stores of one value, and is about to remove the old ones.
void noteHoisting(FunctionRecording &recording, const Instructions &stores) {
  const auto *slot =
      llvm::find_if(stores.front()->operands(), std::mem_fn(&llvm::MachineOperand::isFI));
  if (slot == stores.front()->operands_end())
    return;
  MachineShadow &shadow = recording.machine();
  event::RegHoist step{slot->getIndex()};
  for (const Instruction *store : stores)
    step.removed.push_back(shadow.idOf(store));
  std::ranges::sort(step.removed);
  recording.note({std::move(step)});
}

} // namespace

// The coalescer asks this before it joins two virtual registers.
CGLENS_VIRTUAL_PROBE(mayCoalesce, Coalescing, &llvm::TargetRegisterInfo::shouldCoalesce, bool,
                     const llvm::TargetRegisterInfo *registers, llvm::MachineInstr *copy,
                     void *from, unsigned fromPart, void *to, unsigned toPart, void *joint,
                     void *intervals) {
  FunctionRecording *recording = editingRanges();
  const bool approved = mayCoalesce(registers, copy, from, fromPart, to, toPart, joint, intervals);
  if (recording != nullptr)
    noteCoalescingAdvice(*recording, *copy, approved);
  return approved;
}

// And it calls this last of all, once it has.
CGLENS_VIRTUAL_PROBE(coalesced, Coalescing, &llvm::TargetRegisterInfo::updateRegAllocHint, void,
                     const llvm::TargetRegisterInfo *registers, llvm::Register from,
                     llvm::Register into, llvm::MachineFunction *function) {
  coalesced(registers, from, into, function);
  FunctionRecording *recording = Recording::editing(function);
  if (recording == nullptr || !from.isVirtual())
    return;
  recording->followLiveness();
  recording->machine().trackByInstruction();
  recording->machine().disturb(from);
  recording->machine().touchUses(into);
  recording->note({into.isVirtual()
                       ? event::RegCoalesce{virtualOf(from), virtualOf(into)}
                       : event::RegCoalesce{virtualOf(from), trace::PhysicalRegister(into.id())}});
}

void probeCoalescing(const llvm::TargetRegisterInfo &registers) {
  mayCoalesce.attach(registers);
  coalesced.attach(registers);
}

CGLENS_PROBE(rematerialise,
             "_ZN4llvm13LiveRangeEdit15rematerializeAtERNS_17MachineBasicBlockENS_"
             "26MachineInstrBundleIteratorINS_12MachineInstrELb0EEENS_8RegisterERKNS0_5RematERKNS_"
             "18TargetRegisterInfoEbjPS4_",
             llvm::SlotIndex, llvm::LiveRangeEdit *edit, Block *block, Block::iterator before,
             llvm::Register into, const llvm::LiveRangeEdit::Remat *value, const void *registers,
             bool late, unsigned part, Instruction *replaced) {
  FunctionRecording *recording = editingRanges();
  const llvm::SlotIndex index =
      rematerialise(edit, block, before, into, value, registers, late, part, replaced);
  if (recording == nullptr)
    return index;
  MachineShadow &shadow = recording->machine();
  recording->label([&shadow, copy = &*std::prev(before),
                    step = event::RegRemat{
                        virtualOf(edit->getReg()), {}, shadow.idOf(value->OrigMI)}]() mutable {
    step.instruction = shadow.idOf(copy);
    return trace::Step{step};
  });
  return index;
}

CGLENS_PROBE(foldLoad,
             "_ZNK4llvm15TargetInstrInfo17foldMemoryOperandERNS_12MachineInstrENS_8ArrayRefIjEES2_"
             "PNS_13LiveIntervalsE",
             Instruction *, const void *target, Instruction *user,
             llvm::ArrayRef<unsigned> operands, Instruction *load, void *intervals) {
  return recordFold(*user, operands, load,
                    [&] { return foldLoad(target, user, operands, load, intervals); });
}

CGLENS_PROBE(
    foldStackSlot,
    "_ZNK4llvm15TargetInstrInfo17foldMemoryOperandERNS_12MachineInstrENS_8ArrayRefIjEEiPNS_"
    "13LiveIntervalsEPNS_10VirtRegMapE",
    Instruction *, const void *target, Instruction *user, llvm::ArrayRef<unsigned> operands,
    int slot, void *intervals, void *homes) {
  return recordFold(*user, operands, nullptr,
                    [&] { return foldStackSlot(target, user, operands, slot, intervals, homes); });
}

CGLENS_PROBE(
    removeDeadDefs,
    "_ZN4llvm13LiveRangeEdit17eliminateDeadDefsERNS_15SmallVectorImplIPNS_12MachineInstrEEENS_"
    "8ArrayRefINS_8RegisterEEE",
    void, llvm::LiveRangeEdit *edit, Instructions *dead, llvm::ArrayRef<llvm::Register> spilled) {
  FunctionRecording *recording = Recording::editing();
  if (recording == nullptr)
    return removeDeadDefs(edit, dead, spilled);
  for (const Instruction *instruction : *dead) // They have just been marked dead.
    recording->machine().touch(instruction->getParent());
  if (recording->state<Allocation>().cleaningUp && !dead->empty())
    noteHoisting(*recording, *dead);
  recordRewrite(editingRanges(), "eliminateDeadDefs", [&] {
    DeadDefs follower(*recording, *edit, *dead);
    removeDeadDefs(edit, dead, spilled);
    follower.settle();
  });
}

CGLENS_PROBE(isSafeToMove,
             "_ZNK4llvm12MachineInstr12isSafeToMoveE" CGLENS_BEFORE(20, CGLENS_ALIASES) "Rb", bool,
             const Instruction *instruction, CGLENS_BEFORE(20, void *aliases, ) bool *sawStore) {
  // Of a load that it might fold, LLVM asks as if it had seen a store.
  DeadDefs *follower = *sawStore ? nullptr : DeadDefs::active();
  const bool safe = isSafeToMove(instruction, CGLENS_BEFORE(20, aliases, ) sawStore);
  if (follower != nullptr)
    follower->take(*instruction, safe);
  return safe;
}

CGLENS_PROBE(shrinkRange,
             "_ZN4llvm13LiveIntervals12shrinkToUsesEPNS_12LiveIntervalEPNS_15SmallVectorImplIPNS_"
             "12MachineInstrEEE",
             bool, llvm::LiveIntervals *intervals, llvm::LiveInterval *range, Instructions *dead) {
  FunctionRecording *recording = editingRanges();
  if (recording == nullptr)
    return shrinkRange(intervals, range, dead);
  const llvm::LiveRange::Segments former = range->segments;
  const std::size_t deadBefore = dead != nullptr ? dead->size() : 0;
  const bool mayFallApart = shrinkRange(intervals, range, dead);
  if (range->segments == former)
    return mayFallApart;
  MachineShadow &shadow = recording->machine();
  event::RegShrink step{virtualOf(range->reg())};
  for (std::size_t index = deadBefore; dead != nullptr && index < dead->size(); ++index)
    if (const trace::InstructionId id = shadow.idOf((*dead)[index]))
      step.died.push_back(id);
  shadow.disturb(range->reg());
  for (const Instruction &def : shadow.function().getRegInfo().def_instructions(range->reg()))
    shadow.touch(def.getParent());
  recording->note({std::move(step)});
  if (DeadDefs *follower = DeadDefs::active())
    follower->settle();
  return mayFallApart;
}

CGLENS_PROBE(separateRange,
             "_ZN4llvm13LiveIntervals23splitSeparateComponentsERNS_12LiveIntervalERNS_"
             "15SmallVectorImplIPS1_EE",
             void, llvm::LiveIntervals *intervals, llvm::LiveInterval *range,
             llvm::SmallVectorImpl<llvm::LiveInterval *> *pieces) {
  FunctionRecording *recording = editingRanges();
  const std::size_t before = pieces->size();
  separateRange(intervals, range, pieces);
  if (recording == nullptr || pieces->size() == before)
    return;
  event::RegSeparate step{virtualOf(range->reg())};
  recording->machine().disturb(range->reg());
  for (const llvm::LiveInterval *piece : llvm::drop_begin(*pieces, before)) {
    step.registers.push_back(virtualOf(piece->reg()));
    recording->machine().touchUses(piece->reg());
  }
  recording->note({std::move(step)});
}

} // namespace cglens::record
