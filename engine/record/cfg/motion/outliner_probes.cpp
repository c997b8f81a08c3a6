#include "engine/record/cfg/motion/outliner_probes.h"

#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/MachineOutliner.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace cglens::record {
namespace {

using Block = llvm::MachineBasicBlock;
using Target = llvm::TargetInstrInfo;
using llvm::outliner::Candidate;

/// Of the latest function to be made from a sequence of this one.
struct Outlining {
  trace::event::MotionOutline step;
};

CGLENS_VIRTUAL_PROBE(buildCallee, Motion, &Target::buildOutlinedFrame, void, const Target *target,
                     Block *body, llvm::MachineFunction *callee,
                     const llvm::outliner::OutlinedFunction *plan) {
  trace::event::MotionOutline step{.callee = callee->getName().str(),
                                   .length = plan->getNumInstrs(),
                                   .sequenceBytes = plan->SequenceSize,
                                   .frameBytes = plan->FrameOverhead,
                                   .benefit = plan->getBenefit()};
  for (const Candidate &candidate : plan->Candidates) {
    step.candidates.emplace_back(candidate.getMF()->getName());
    step.callBytes += candidate.getCallOverhead();
  }
  for (const Candidate &candidate : plan->Candidates)
    if (FunctionRecording *recording = Recording::editing(candidate.getMF()))
      recording->state<Outlining>().step = step;
  buildCallee(target, body, callee, plan);
}

// The outliner erases the sequence after this, so the edit is read at the next look.
CGLENS_VIRTUAL_PROBE(callOutlined, Motion, &Target::insertOutlinedCall, Block::iterator,
                     const Target *target, llvm::Module *module, Block *block, Block::iterator *at,
                     llvm::MachineFunction *callee, Candidate *candidate) {
  if (FunctionRecording *recording = Recording::editing(block->getParent())) {
    recording->look();
    trace::event::MotionOutline step = recording->state<Outlining>().step;
    step.block = recording->knownIdOf(block);
    recording->label([step = std::move(step)] { return trace::Step{step}; });
  }
  return callOutlined(target, module, block, at, callee, candidate);
}

} // namespace

void probeOutlining(const Target &target) {
  buildCallee.attach(target);
  callOutlined.attach(target);
}

} // namespace cglens::record
