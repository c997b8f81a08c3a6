// A pass that breaks the invariant, or dies in the way, that -plant names; and a scheduler that
// cheats.
#include "tests/plugins/placement.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/MachineScheduler.h>

#include <csignal>

namespace cglens::test {
namespace {

using Block = llvm::MachineBasicBlock;
using Instruction = llvm::MachineInstr;

template <class Test> Instruction &find(llvm::MachineFunction &function, Test test) {
  for (Block &block : function)
    for (Instruction &instruction : block)
      if (test(instruction))
        return instruction;
  llvm::report_fatal_error("nothing to spoil");
}

/// The first operand that reads a virtual register which an earlier part of its block defines.
llvm::MachineOperand *localUse(Instruction &user) {
  for (llvm::MachineOperand &operand : user.all_uses())
    if (operand.getReg().isVirtual() && !user.isPHI() && !user.isDebugInstr() &&
        !user.isTerminator())
      if (const Instruction *definition =
              user.getMF()->getRegInfo().getUniqueVRegDef(operand.getReg());
          definition != nullptr && definition->getParent() == user.getParent() &&
          !definition->isPHI())
        return &operand;
  return nullptr;
}

void spoilValues(llvm::MachineFunction &function) {
  llvm::MachineRegisterInfo &registers = function.getRegInfo();
  Instruction &user = find(function, localUse);
  const llvm::Register reg = localUse(user)->getReg();
  if (what == "dominance")
    user.getParent()->splice(registers.getVRegDef(reg)->getIterator(), user.getParent(),
                             user.getIterator());
  else if (what == "use-after-kill")
    BuildMI(*user.getParent(), user, {},
            function.getSubtarget().getInstrInfo()->get(llvm::TargetOpcode::COPY),
            registers.cloneVirtualRegister(reg))
        .addReg(reg, llvm::RegState::Kill);
  else
    find(function, [](Instruction &one) { return one.isDebugValue(); })
        .getDebugOperand(0)
        .ChangeToRegister(registers.cloneVirtualRegister(reg), false);
}

void spoil(llvm::MachineFunction &function) {
  Block &fork = *llvm::find_if(function, [](const Block &block) { return block.succ_size() == 2; });
  Block &next = **fork.succ_begin();
  if (what == "successors") {
    fork.removeSuccessor(&next, /*NormalizeSuccProbs=*/true);
  } else if (what == "predecessors") {
    const_cast<Block *&>(*next.pred_begin()) = &next;

  } else if (what == "probabilities") {
    fork.setSuccProbability(fork.succ_begin(), llvm::BranchProbability::getOne());
  } else if (what == "phi") {
    find(function, [](Instruction &one) { return one.isPHI(); })
        .getOperand(2)
        .setMBB(&function.back());
  } else if (what == "live-ins") {
    next.removeLiveIn(next.livein_begin());
  } else if (what == "unprintable") {
    BuildMI(fork, fork.getFirstNonPHI(), {},
            function.getSubtarget().getInstrInfo()->get(llvm::TargetOpcode::KILL))
        .addExternalSymbol(reinterpret_cast<const char *>(8)); // NOLINT(performance-no-int-to-ptr)
  } else {
    spoilValues(function);
  }
}

[[gnu::noinline]] void dieHere() {
  if (what == "segfault")
    std::raise(SIGSEGV); // NOLINT(cert-err33-c): it does not return.
  if (what == "abort")
    std::abort();
  if (what == "fatal")
    llvm::report_fatal_error("the planter gives up");
  for (std::vector<std::string> hoard; what == "memory";)
    hoard.emplace_back(std::size_t{1} << 24U, 'x');
  while (what == "hang")
    asm volatile("");
}

/// Makes a block and erases it again: a broken invariant that is mended within the pass.
void detour(llvm::MachineFunction &function) {
  Block *block = function.CreateMachineBasicBlock();
  function.push_back(block);
  function.front().addSuccessor(block, llvm::BranchProbability::getZero());
  function.front().removeSuccessor(block);
  block->eraseFromParent();
}

struct Planter : llvm::MachineFunctionPass {
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM looks for it.
  Planter() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    detour(function);
    dieHere();
    if (what != "nothing")
      spoil(function);
    detour(function);
    return true;
  }
};

struct Cheat : llvm::ScheduleDAGMILive {
  explicit Cheat(llvm::MachineSchedContext *context)
      : ScheduleDAGMILive(context, std::make_unique<llvm::GenericScheduler>(context)) {}

  void schedule() override {
    ScheduleDAGMILive::schedule();
    for (const llvm::SUnit &unit : SUnits)
      for (const llvm::SDep &edge : unit.Preds)
        if (edge.getKind() == llvm::SDep::Data && !edge.getSUnit()->isBoundaryNode())
          return moveInstruction(unit.getInstr(), edge.getSUnit()->getInstr()->getIterator());
  }
};

// NOLINTBEGIN(bugprone-throwing-static-initialization)
const llvm::RegisterPass<Planter> Registration("planter", "Plant a fault");
llvm::MachineSchedRegistry cheat("cheat", "Break an edge",
                                 [](llvm::MachineSchedContext *context)
                                     -> llvm::ScheduleDAGInstrs * { return new Cheat(context); });
// NOLINTEND(bugprone-throwing-static-initialization)

} // namespace
} // namespace cglens::test
