#include "engine/record/cfg/target_hook_probes.h"

#include "engine/record/cfg/far_branch.h"
#include "engine/record/probes/call.h"
#include "engine/record/probes/virtual_probe.h"

#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetLowering.h>

namespace cglens::record {

CGLENS_VIRTUAL_PROBE(expandPseudo, PseudoExpansion,
                     &llvm::TargetLowering::EmitInstrWithCustomInserter, llvm::MachineBasicBlock *,
                     const llvm::TargetLowering *lowering, llvm::MachineInstr *pseudo,
                     llvm::MachineBasicBlock *block) {
  FunctionRecording *recording = Recording::editing(block->getParent());
  llvm::MachineBasicBlock *rest = nullptr;
  recordRewrite(recording, "EmitInstrWithCustomInserter", [&] {
    rest = expandPseudo(lowering, pseudo, block);
    if (recording != nullptr)
      recording->machine(*block->getParent()).touch(rest);
  });
  return rest;
}

struct FarBranches {
  std::set<std::pair<trace::InstructionId, trace::BlockId>> told;
};

CGLENS_VIRTUAL_PROBE(reaches, FarBranches, &llvm::TargetInstrInfo::isBranchOffsetInRange, bool,
                     const llvm::TargetInstrInfo *target, unsigned opcode, std::int64_t distance) {
  if (reaches(target, opcode, distance))
    return true;
  if (FunctionRecording *recording = Recording::editing();
      recording != nullptr && recording->hasMachineCode()) {
    recording->look();
    const auto spans = [&](std::int64_t bytes) { return reaches(target, opcode, bytes); };
    if (auto step = describeFarBranch(recording->machine(), opcode, distance, spans))
      // With assertions, the pass asks again at its end about those that it has had to leave.
      if (const auto *far = step->as<trace::event::BranchTooFar>();
          far == nullptr ||
          recording->state<FarBranches>().told.emplace(far->instruction, far->to).second)
        recording->note(std::move(*step));
  }
  return false;
}

void probeBlockHooks(const llvm::TargetSubtargetInfo &subtarget) {
  expandPseudo.attach(*subtarget.getTargetLowering());
  reaches.attach(*subtarget.getInstrInfo());
}

} // namespace cglens::record
