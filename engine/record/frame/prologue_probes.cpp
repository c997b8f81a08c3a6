// The steps of prologepilog. It calls on the target between its phases, always in one order.
#include "engine/record/probes/call.h"
#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"

#include <llvm/CodeGen/TargetFrameLowering.h>

namespace cglens::record {
namespace {

namespace event = trace::event;
using Block = llvm::MachineBasicBlock;
using Lowering = llvm::TargetFrameLowering;

struct Building {
  bool underWay = false;
  bool laidOut = false;
};

FunctionRecording *building() {
  FunctionRecording *recording = Recording::editing();
  return recording != nullptr && recording->state<Building>().underWay ? recording : nullptr;
}

/// Writes the step unless it changed nothing. Operands and live-ins change where no probe sees it.
void noteAll(FunctionRecording &recording, trace::Event event) {
  recording.machine().touchAll();
  std::vector<trace::FrameDelta> frame = recording.frame().read();
  const bool mayBeEmpty = frame.empty();
  recording.noteAll({.event = std::move(event), .frame = std::move(frame)}, mayBeEmpty);
}

void noteLayout(FunctionRecording &recording) {
  if (std::exchange(recording.state<Building>().laidOut, true))
    return;
  recording.frame().setLaidOut();
  const llvm::MachineFrameInfo &frame = recording.machine().function().getFrameInfo();
  if (frame.getStackSize() != 0 || frame.getObjectIndexEnd() > 0)
    noteAll(recording, event::FrameLayout{frame.getStackSize()});
}

template <class Event, class Emit> void recordEmission(const Block &block, Emit emit) {
  FunctionRecording *recording = building();
  if (recording != nullptr)
    noteLayout(*recording);
  emit();
  if (recording == nullptr)
    return;
  const Event step{recording->machine().idOf(&block)};
  recording->machine().touch(&block);
  if (std::is_same_v<Event, event::FramePrologue>)
    noteAll(*recording, step); // It may change the frame, and the live-ins of every block.
  else
    recording->noteAll({step}, /*unlessEmpty=*/true);
}

} // namespace

// By now the markers round calls are gone, if the frame makes them needless.
CGLENS_VIRTUAL_PROBE(saving, FrameSteps, &Lowering::determineCalleeSaves, void,
                     const Lowering *lowering, void *function, void *registers, void *scavenger) {
  if (FunctionRecording *recording = building())
    recording->noteAll({event::CodeEdit{}}, /*unlessEmpty=*/true);
  saving(lowering, function, registers, scavenger);
}

CGLENS_VIRTUAL_PROBE(saved, FrameSteps, &Lowering::processFunctionBeforeFrameFinalized, void,
                     const Lowering *lowering, llvm::MachineFunction *function, void *scavenger) {
  if (FunctionRecording *recording = building()) {
    event::FrameSave step;
    for (const llvm::CalleeSavedInfo &one : function->getFrameInfo().getCalleeSavedInfo())
      step.registers.emplace_back(llvm::MCRegister(one.getReg()).id());
    if (!step.registers.empty())
      noteAll(*recording, std::move(step));
  }
  saved(lowering, function, scavenger);
}

CGLENS_VIRTUAL_PROBE(emitPrologue, FrameSteps, &Lowering::emitPrologue, void,
                     const Lowering *lowering, void *function, Block *block) {
  recordEmission<event::FramePrologue>(*block, [&] { emitPrologue(lowering, function, block); });
}

CGLENS_VIRTUAL_PROBE(emitEpilogue, FrameSteps, &Lowering::emitEpilogue, void,
                     const Lowering *lowering, void *function, Block *block) {
  recordEmission<event::FrameEpilogue>(*block, [&] { emitEpilogue(lowering, function, block); });
}

CGLENS_VIRTUAL_PROBE(replacing, FrameSteps, &Lowering::processFunctionBeforeFrameIndicesReplaced,
                     void, const Lowering *lowering, void *function, void *scavenger) {
  FunctionRecording *recording = building();
  if (recording != nullptr)
    noteLayout(*recording);
  replacing(lowering, function, scavenger);
  if (recording == nullptr)
    return;
  recording->look(); // Such as the probes of a large stack, which are no part of what follows.
  recording->beforePassEnds([recording] {
    recording->machine().touchAll();
    recording->noteAll({event::FrameReplace{}}, /*unlessEmpty=*/true);
  });
}

static const PassHook BeforePrologue("prologepilog", [](FunctionRecording &recording) {
  const Lowering &lowering = *recording.machine().function().getSubtarget().getFrameLowering();
  for (VirtualSlots *probe : std::initializer_list<VirtualSlots *>{&saving, &saved, &emitPrologue,
                                                                   &emitEpilogue, &replacing})
    probe->attach(lowering);
  recording.state<Building>().underWay = true;
});

} // namespace cglens::record
