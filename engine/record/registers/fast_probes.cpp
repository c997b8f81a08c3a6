// The fast allocator. It goes up each block, and writes registers straight into the operands.
#include "engine/record/registers/fast_probes.h"

#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/registers/register_edit.h"

#include <llvm/CodeGen/RegisterClassInfo.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

namespace event = trace::event;
using Block = llvm::MachineBasicBlock;
using event::FastCause;
using trace::PhysicalRegister;

struct FastAllocation {
  bool underWay = false;
  bool inTarget = false; ///< The target is making a store or a load.
  bool ranOut = false;
  const Block *block = nullptr;
  // Of that block.
  llvm::DenseMap<llvm::Register, PhysicalRegister> homes;
  llvm::DenseSet<llvm::Register> reloaded;
  llvm::SmallPtrSet<const llvm::MachineInstr *, 8> reloads;
  const llvm::MachineInstr *instruction = nullptr;
  std::vector<std::pair<llvm::Register, PhysicalRegister>> operands; ///< Of that instruction.

  void enter(const Block *now) {
    if (std::exchange(block, now) == now)
      return;
    homes.clear();
    reloaded.clear();
    reloads.clear();
  }
};

/// Null unless the allocator itself is the caller.
FunctionRecording *allocating() {
  FunctionRecording *recording = Recording::editing();
  if (recording == nullptr)
    return nullptr;
  const FastAllocation &state = recording->state<FastAllocation>();
  return state.underWay && !state.inTarget ? recording : nullptr;
}

/// What the instruction's other operands have taken of the registers that `reg` could have.
trace::Decision describeShortage(FunctionRecording &recording, llvm::Register reg) {
  const FastAllocation &state = recording.state<FastAllocation>();
  const llvm::MachineFunction &function = recording.machine().function();
  const llvm::TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  const llvm::TargetRegisterClass &members = *function.getRegInfo().getRegClass(reg);
  llvm::RegisterClassInfo classes;
  classes.runOnMachineFunction(function);
  trace::Decision made{.reg = virtualOf(reg),
                       .registerClass = recording.classes().nameOf(members, function),
                       .choices = classes.getNumAllocatableRegs(&members),
                       .weight = HUGE_VALF};
  for (const llvm::MCPhysReg physical : classes.getOrder(&members)) {
    trace::Candidate one{PhysicalRegister(physical), trace::Hindrance::Range};
    for (const auto &[other, home] : state.operands)
      if (registers.regsOverlap(llvm::Register(home), physical) &&
          !llvm::is_contained(one.heldBy, virtualOf(other)))
        one.heldBy.push_back(virtualOf(other));
    if (one.heldBy.empty())
      one = {
          one.physical, trace::Hindrance::Fixed, {}, recording.machine().idOf(state.instruction)};
    if (!one.heldBy.empty() || state.instruction->modifiesRegister(physical, &registers) ||
        state.instruction->readsRegister(physical, &registers))
      made.candidates.push_back(std::move(one));
  }
  return made;
}

/// Says what the rewriting of `operand` is, if it is news. The step lasts until the next.
void announce(FunctionRecording &recording, const llvm::MachineOperand &operand,
              llvm::Register given) {
  auto &state = recording.state<FastAllocation>();
  const llvm::MachineFunction &function = recording.machine().function();
  const llvm::Register reg = operand.getReg();
  const PhysicalRegister whole(
      operand.getSubReg() == 0 ? given.id()
                               : function.getSubtarget()
                                     .getRegisterInfo()
                                     ->getMatchingSuperReg(given, operand.getSubReg(),
                                                           function.getRegInfo().getRegClass(reg))
                                     .id());
  state.enter(operand.getParent()->getParent());
  if (std::exchange(state.instruction, operand.getParent()) != operand.getParent())
    state.operands.clear();
  trace::Step step{event::RegAssign{.reg = virtualOf(reg), .physical = whole, .fast = true}};
  const bool fails = version::ranOutOfRegisters(function) && !std::exchange(state.ranOut, true);
  if (fails)
    step = {.event = event::RegExhaust{virtualOf(reg), recording.machine().idOf(state.instruction),
                                       describeShortage(recording, reg)},
            .sighting = trace::Sighting::Derived};
  state.operands.emplace_back(reg, whole);
  if (whole == 0 || (std::exchange(state.homes[reg], whole) == whole && !fails))
    return;
  recording.look();
  recording.label([step] { return step; });
}

template <class Emit>
void recordTraffic(FunctionRecording &recording, trace::Event event, Emit emit) {
  const llvm::SaveAndRestore scope(recording.state<FastAllocation>().inTarget, true);
  recording.look();
  emit();
  recording.label([step = trace::Step{.event = std::move(event),
                                      .sighting = trace::Sighting::Derived,
                                      .frame = recording.frame().readNew()}] { return step; });
}

} // namespace

void seeFastAssignment(const llvm::MachineOperand &operand, llvm::Register reg) {
  FunctionRecording *recording =
      reg.isPhysical() && operand.getReg().isVirtual() ? allocating() : nullptr;
  if (recording == nullptr)
    return;
  // A use that finds no register is marked undef too.
  const bool fails = version::ranOutOfRegisters(recording->machine().function()) &&
                     !recording->state<FastAllocation>().ranOut;
  if (!operand.getParent()->isDebugInstr() && (fails || !(operand.isUse() && operand.isUndef())))
    announce(*recording, operand, reg);
  recording->machine().touch(operand.getParent()->getParent());
}

CGLENS_VIRTUAL_PROBE(storeToSlot, FastSpills, &llvm::TargetInstrInfo::storeRegToStackSlot, void,
                     const llvm::TargetInstrInfo *target, Block *block, Block::iterator before,
                     llvm::Register physical, bool kills, int slot, const void *members,
                     CGLENS_BEFORE(22, const void *registers, )
                         llvm::Register reg CGLENS_SINCE(20, , unsigned flags)) {
  const auto emit = [&] {
    storeToSlot(target, block, before, physical, kills, slot, members,
                CGLENS_BEFORE(22, registers, ) reg CGLENS_SINCE(20, , flags));
  };
  FunctionRecording *recording = reg.isVirtual() ? allocating() : nullptr;
  if (recording == nullptr)
    return emit();
  const FastAllocation &state = recording->state<FastAllocation>();
  const bool reloaded = state.block == block && state.reloaded.contains(reg);
  recordTraffic(*recording,
                event::RegSpill{.reg = virtualOf(reg),
                                .stackSlot = slot,
                                .fast = reloaded ? FastCause::Reloaded : FastCause::BlockBorder},
                emit);
}

CGLENS_VIRTUAL_PROBE(loadFromSlot, FastSpills, &llvm::TargetInstrInfo::loadRegFromStackSlot, void,
                     const llvm::TargetInstrInfo *target, Block *block, Block::iterator before,
                     llvm::Register physical, int slot, const void *members,
                     CGLENS_BEFORE(22, const void *registers, )
                         llvm::Register reg CGLENS_SINCE(22, , unsigned part)
                             CGLENS_SINCE(20, , unsigned flags)) {
  const auto emit = [&] {
    loadFromSlot(target, block, before, physical, slot, members,
                 CGLENS_BEFORE(22, registers, ) reg CGLENS_SINCE(22, , part)
                     CGLENS_SINCE(20, , flags));
  };
  FunctionRecording *recording = reg.isVirtual() ? allocating() : nullptr;
  if (recording == nullptr)
    return emit();
  auto &state = recording->state<FastAllocation>();
  state.enter(block);
  // A value that is displaced is loaded right after the instruction that does it.
  const llvm::MachineInstr *above = before == block->begin() ? nullptr : &*std::prev(before);
  event::RegReload step{virtualOf(reg), PhysicalRegister(physical.id()), slot,
                        FastCause::BlockBorder};
  if (above != nullptr && !above->isLabel() && !state.reloads.contains(above) &&
      !target->isBasicBlockPrologue(*above)) {
    const auto clobbers = [&](const llvm::MachineOperand &operand) {
      return operand.isRegMask() && operand.clobbersPhysReg(physical);
    };
    step.cause = llvm::any_of(above->operands(), clobbers) ? FastCause::Call : FastCause::Displaced;
    step.after = recording->machine().idOf(above);
  }
  state.homes.erase(reg);
  state.reloaded.insert(reg);
  recordTraffic(*recording, step, emit);
  if (step.cause == FastCause::BlockBorder && before != block->begin())
    state.reloads.insert(&*std::prev(before));
}

static const PassHook BeforeFast("regallocfast", [](FunctionRecording &recording) {
  const llvm::MachineFunction &function = recording.machine().function();
  storeToSlot.attach(*function.getSubtarget().getInstrInfo());
  loadFromSlot.attach(*function.getSubtarget().getInstrInfo());
  auto &state = recording.state<FastAllocation>();
  state.underWay = true;
  state.ranOut = version::ranOutOfRegisters(function);
});

} // namespace cglens::record
