#include "engine/record/function_recording.h"

#include "engine/record/driver/exit_guard.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineModuleInfo.h>

namespace cglens::record {
namespace {

std::optional<trace::CodeDelta> unlessEmpty(trace::CodeDelta delta) {
  return delta.empty() ? std::nullopt : std::optional(std::move(delta));
}

} // namespace

FunctionRecording::FunctionRecording(Recording &recording, trace::FunctionId id,
                                     const llvm::Function &function)
    : recording_(recording), id_(id), function_(function), tables_(recording.writer(), id),
      ir_(function, tables_, recording.slots()) {
  recording.writer().add(
      id, trace::Step{.event = trace::event::Input{}, .code = mirror_.takeWhole(read(true))});
}

const trace::PassInfo &FunctionRecording::pass() const { return recording_.passInfo(); }

Slots &FunctionRecording::slots() { return recording_.slots(); }

MachineShadow &FunctionRecording::machine(const llvm::MachineFunction &function) {
  if (!machine_)
    machine_.emplace(function, recording_.subtarget(function), tables_, slots(), ir_);
  return *machine_;
}

Observation FunctionRecording::read(bool everything) {
  if (!machine_)
    if (const auto *code = recording_.machineModule().getMachineFunction(function_))
      if (!code->empty())
        machine(*code);
  if (!machine_)
    return ir_.read();
  return everything ? machine_->readAll() : machine_->readTouched(Scrutiny::Full);
}

void FunctionRecording::look() {
  if (watching_ == 0)
    observe(Moment::BeforeProbe);
}

void FunctionRecording::observe(Moment moment) {
  if (frozen_)
    return;
  for (trace::Step &step : mirror_.takeAsSteps(read(false), moment))
    write(std::move(step));
}

std::optional<trace::CodeDelta> FunctionRecording::takeEdits(Scrutiny scrutiny) {
  return machine_ ? unlessEmpty(mirror_.takeWhole(machine_->readTouched(scrutiny))) : std::nullopt;
}

void FunctionRecording::write(trace::Step step) {
  step.pass = recording_.pass();
  step.depth = std::min(depth_, trace::MaxDepth);
  recording_.writer().add(id_, std::move(step));
  leaveIfCancelled();
}

void FunctionRecording::closeGroup(trace::Step step) {
  --depth_;
  write(std::move(step));
}

void FunctionRecording::endPass(trace::event::Pass event, bool analysis) {
  if (beforePassEnds_)
    std::exchange(beforePassEnds_, nullptr)();
  trace::Step pass{event};
  // An analysis of IR edits nothing. One of machine code may: livevars sets the kill flags.
  if (!frozen_ && (machine_ || !analysis)) {
    // An ilist callback announces its edit before making it, so the last one is still to be read.
    if (machine_ && machine_->hasAnnouncedEdit())
      look();
    Observation rest = read(true);
    if (mirror_.changesCfg(rest))
      for (trace::Step &step : mirror_.takeAsSteps(std::move(rest), Moment::PassEnd))
        write(std::move(step));
    else
      pass.code = unlessEmpty(mirror_.takeWhole(std::move(rest)));
    mirror_.endPass();
  }
  depth_ = 1;
  closeGroup(std::move(pass));
  depth_ = 1;
}

} // namespace cglens::record
