// The translator's own functions call each other unseen. But it puts one question to the target
// before each instruction, one to the stack protector after each block, and it tidies Swift's
// error values when all is done.
#include "engine/record/selection/instructions/translate_probes.h"

#include "engine/record/probes/instruction_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/selection/instructions/spans.h"

#include <llvm/IR/DiagnosticInfo.h>

namespace cglens::record {

#if LLVM_VERSION_MAJOR >= 22
namespace {

using trace::event::GiselTranslate;
using Part = GiselTranslate::Part;

struct Translation {
  bool begun = false;
};

Spans *translating() {
  const FunctionRecording *function = Recording::editing();
  return function != nullptr && function->pass().name == "irtranslator" &&
                 isOn(Feature::GenericSteps)
             ? Spans::active()
             : nullptr;
}

/// An instruction's debug values come before it, and so before it is known which it is.
GiselTranslate &turnToNext(Spans &spans) {
  spans.scrutiny() = Scrutiny::NewOnly;
  if (!std::exchange(spans.function().state<Translation>().begun, true))
    spans.openLate(GiselTranslate{.part = Part::Arguments});
  if (const auto *open = spans.current<GiselTranslate>();
      open == nullptr || open->instruction || open->part != Part::Instruction)
    spans.open(GiselTranslate{}, true);
  return *spans.current<GiselTranslate>();
}

void turnAtDebugValue(FunctionRecording &, const llvm::MachineInstr &instruction) {
  if (Spans *spans = instruction.isDebugInstr() ? translating() : nullptr)
    turnToNext(*spans);
}

const InstructionHook DebugValues("irtranslator", turnAtDebugValue);

} // namespace

CGLENS_VIRTUAL_PROBE(mustFallBack, GenericSteps, &llvm::TargetLowering::fallBackToDAGISel, bool,
                     const llvm::TargetLowering *lowering, const llvm::Instruction *instruction) {
  if (Spans *spans = translating())
    turnToNext(*spans).instruction = spans->function().ir().idOf(instruction);
  return mustFallBack(lowering, instruction);
}

CGLENS_PROBE(needsProtector, "_ZNK4llvm13SSPLayoutInfo17shouldEmitSDCheckERKNS_10BasicBlockE", bool,
             const void *protector, const llvm::BasicBlock *block) {
  const bool needs = needsProtector(protector, block);
  if (Spans *spans = translating())
    spans->open(GiselTranslate{.part = needs ? Part::StackProtector : Part::PhiInputs});
  return needs;
}

CGLENS_PROBE(endTranslation, "_ZN4llvm23SwiftErrorValueTracking14propagateVRegsEv", void,
             void *errors) {
  if (Spans *spans = translating()) {
    spans->scrutiny() = Scrutiny::Full;
    spans->machine().touchAll();
    spans->close();
  }
  endTranslation(errors);
}

CGLENS_PROBE(remarkOnIr,
             "_ZN4llvm25OptimizationRemarkEmitter4emitERNS_30DiagnosticInfoOptimizationBaseE", void,
             void *emitter, llvm::DiagnosticInfoOptimizationBase *remark) {
  if (Spans *spans = remark->getRemarkName() == "GISelFailure" ? translating() : nullptr) {
    const auto *open = spans->current<GiselTranslate>();
    const trace::event::GiselFallback fallback{
        open != nullptr ? open->instruction : trace::InstructionId(), remark->getMsg()};
    if (open == nullptr)
      spans->open(fallback);
    spans->recast(fallback);
    spans->close();
  }
  remarkOnIr(emitter, remark);
}

void probeTranslation(const llvm::TargetLowering &lowering) { mustFallBack.attach(lowering); }
#else
void probeTranslation(const llvm::TargetLowering &) {}
#endif

} // namespace cglens::record
