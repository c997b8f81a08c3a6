#include "engine/record/selection/instructions/spans.h"

#include "engine/record/recording.h"
#include "engine/trace/walk.h"

#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace cglens::record {

Spans *Spans::active() {
  FunctionRecording *function = Recording::editing();
  if (function == nullptr || !function->hasMachineCode())
    return nullptr;
  Spans &spans = function->state<Spans>();
  if (std::exchange(spans.function_, function) == nullptr)
    function->beforePassEnds([&spans] { spans.close(); });
  return &spans;
}

void Spans::seeEdit(const llvm::MachineInstr &instruction, bool makes) {
  Spans *self = opened;
  if (self == nullptr || Recording::active() == nullptr)
    return;
  self->machine().touch(instruction.getParent());
  if (instruction.isDebugInstr() || (!makes && (self->made_ || self->span_->callers)))
    return;
  self->made_ |= makes;
  self->span_->callers = Recording::active()->stacks().glimpse();
}

void Spans::open(trace::Event event, bool always) {
  close();
  function_->look();
  openLate(std::move(event));
  always_ = always;
}

void Spans::openLate(trace::Event event) {
  span_ = {std::move(event)};
  always_ = made_ = false;
  opened = this;
  function_->hold();
  function_->onFailure([this](trace::Step &failure, bool intact) { blame(failure, intact); });
}

void Spans::close() {
  if (!span_)
    return;
  trace::Step step = *std::exchange(span_, std::nullopt);
  opened = nullptr;
  function_->release();
  step.code = function_->takeEdits(scrutiny_);
  if (!step.code && !always_)
    return;
  if (step.callers)
    Recording::active()->stacks().keep(*step.callers);
  function_->write(std::move(step));
}

void Spans::touchWithOperands(const llvm::MachineInstr &instruction) {
  const llvm::MachineRegisterInfo &registers = machine().function().getRegInfo();
  machine().touch(instruction.getParent());
  for (const llvm::MachineOperand &operand : instruction.operands())
    if (operand.isReg() && operand.getReg().isVirtual())
      for (const llvm::MachineInstr &def : registers.def_instructions(operand.getReg()))
        machine().touch(def.getParent());
}

void Spans::blame(trace::Step &failure, bool intact) {
  auto &crash = *failure.event.as<trace::event::Crash>();
  if (span_)
    for (const trace::InstructionId id : trace::partsOf<trace::InstructionId>(span_->event))
      crash.instruction = id;
  if (intact)
    failure.code = function_->takeEdits();
}

} // namespace cglens::record
