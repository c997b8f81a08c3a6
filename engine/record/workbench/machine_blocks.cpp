// The workbench's edits of machine code.
#include "engine/record/workbench/utilities.h"

#include <llvm/CodeGen/LivePhysRegs.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/Target/TargetMachine.h>

namespace cglens::record {

namespace {

using MachineBlock = llvm::MachineBasicBlock;

/// Before allocation, only the entry block may have an allocatable register live into it.
Refusal checkLiveIns(const llvm::MachineInstr &first) {
  const MachineBlock &block = *first.getParent();
  const llvm::MachineRegisterInfo &registers = block.getParent()->getRegInfo();
  if (!registers.tracksLiveness() || block.getParent()->getProperties().hasProperty(
                                         llvm::MachineFunctionProperties::Property::NoPHIs))
    return {};
  llvm::LivePhysRegs live(*registers.getTargetRegisterInfo());
  live.addLiveOuts(block);
  for (const llvm::MachineInstr &later :
       llvm::reverse(llvm::make_range(MachineBlock::const_iterator(first), block.end())))
    live.stepBackward(later);
  for (const llvm::MCPhysReg reg : live)
    if (registers.isAllocatable(reg))
      return "$" + llvm::StringRef(registers.getTargetRegisterInfo()->getName(reg)).lower() +
             " is live there, and before allocation no such register may be live into a block";
  return {};
}

Refusal splitBefore(llvm::MachineInstr &first) {
  MachineBlock &block = *first.getParent();
  llvm::MachineFunction &function = *block.getParent();
  const llvm::TargetInstrInfo &target = *function.getSubtarget().getInstrInfo();
  if (first.isBundledWithPred())
    return "the instruction is inside a bundle";
  if (&first == &block.front())
    return "the instruction is the first of its block already";
  llvm::MachineInstr &last = *std::prev(MachineBlock::iterator(first));
  if (first.isPHI())
    return "a PHI must stay at the head of its block";
  if (block.getFirstTerminator() != block.end() &&
      llvm::any_of(llvm::make_range(block.begin(), MachineBlock::iterator(first)),
                   [](const llvm::MachineInstr &one) { return one.isTerminator(); }))
    return "the terminators of a block must stay together";
  if (block.hasEHPadSuccessor() || block.mayHaveInlineAsmBr())
    return "control can leave this block from its middle, and splitAt would hand that edge to the "
           "lower half";
  if (function.getTarget().requiresStructuredCFG())
    return "this target needs its control flow to stay structured";
  bool inCall = block.getCallFrameSize() != 0;
  for (const llvm::MachineInstr &earlier :
       llvm::make_range(block.begin(), MachineBlock::iterator(first)))
    inCall = target.isFrameInstr(earlier) ? target.isFrameSetup(earlier) : inCall;
  if (inCall)
    return "the instruction lies inside a call sequence";
  if (Refusal refusal = checkLiveIns(first); !refusal.empty())
    return refusal;
  block.splitAt(last, /*UpdateLiveIns=*/function.getRegInfo().tracksLiveness());
  return {};
}

Refusal splitEdge(MachineBlock &from, MachineBlock &to, llvm::Pass &pass) {
  if (!from.isSuccessor(&to))
    return "there is no such edge";
  if (from.succ_size() < 2 || to.pred_size() < 2)
    return from.succ_size() < 2 ? "the edge is not critical, as it is the only one out of its block"
                                : "the edge is not critical, as it is the only one into its block";
  if (llvm::any_of(from.terminators(),
                   [](const llvm::MachineInstr &branch) { return branch.isBundled(); }))
    return "the branch is in a bundle, such as a packet or a filled delay slot, and cannot be "
           "written anew";
#ifndef NDEBUG
  if (!from.getParent()->getRegInfo().tracksLiveness())
    return "the function does not track liveness, and LLVM asserts that it does";
#endif
  return from.SplitCriticalEdge(&to, pass) != nullptr ? "" : "SplitCriticalEdge refuses";
}

} // namespace

Refusal editMachineCode(llvm::MachineFunction &function, const trace::WorkbenchEdit &order,
                        FunctionRecording &recording, llvm::Pass &pass) {
  if (order.utility != trace::Utility::SplitBlock && order.utility != trace::Utility::SplitEdge)
    return "LLVM has this utility only for IR";
  MachineShadow &shadow = recording.machine(function);
  MachineBlock *from = nullptr;
  MachineBlock *to = nullptr;
  for (MachineBlock &block : function) {
    for (llvm::MachineInstr &instruction : block.instrs())
      if (order.utility == trace::Utility::SplitBlock &&
          shadow.idOf(&instruction) == order.instruction)
        return splitBefore(instruction);
    from = llvm::is_contained(order.sources, shadow.idOf(&block)) ? &block : from;
    to = shadow.idOf(&block) == order.block ? &block : to;
  }
  return from != nullptr && to != nullptr ? splitEdge(*from, *to, pass)
                                          : "that is not in the function here";
}

} // namespace cglens::record
