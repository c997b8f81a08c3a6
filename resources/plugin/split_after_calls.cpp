// An example plugin: its pass ends a block after each call. It has a bug, which docs/plugins.md
// finds.
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Config/llvm-config.h>
#if LLVM_VERSION_MAJOR >= 21 // Before that, only -run-pass can run a plugin's pass.
#include <llvm/Target/RegisterTargetPassConfigCallback.h>
#endif

namespace {

using namespace llvm;

struct SplitAfterCalls : MachineFunctionPass {
  static inline char ID = 0;
  SplitAfterCalls() : MachineFunctionPass(ID) {}

  [[gnu::noinline]] static void split(MachineBasicBlock &head, MachineBasicBlock::iterator at) {
    MachineFunction &function = *head.getParent();
    MachineBasicBlock *tail = function.CreateMachineBasicBlock(head.getBasicBlock());
    function.insert(std::next(head.getIterator()), tail);
    tail->splice(tail->end(), &head, at, head.end());
    tail->transferSuccessors(&head);
    head.addSuccessor(tail, BranchProbability::getOne());
  }

  bool runOnMachineFunction(MachineFunction &function) override {
    const unsigned endOfCall = function.getSubtarget().getInstrInfo()->getCallFrameDestroyOpcode();
    bool changed = false;
    for (MachineBasicBlock &block : function) {
      auto at =
          find_if(block, [&](const MachineInstr &one) { return one.getOpcode() == endOfCall; });
      // The call's results stay with it.
      while (at != block.end() && (at->getOpcode() == endOfCall || at->isCopy()))
        ++at;
      if (at != block.end() && !at->isTerminator()) {
        split(block, at);
        changed = true;
      }
    }
    return changed;
  }
};

const RegisterPass<SplitAfterCalls> Registration("split-after-calls", "Split blocks after calls");

#if LLVM_VERSION_MAJOR >= 21
const RegisterTargetPassConfigCallback Placement([](auto &, auto &, TargetPassConfig *config) {
  config->insertPass(&FinalizeISelID, &SplitAfterCalls::ID);
});
#endif

} // namespace
