// Cuts the work of a selector that takes one instruction at a time into steps.
//
// No one call holds all that such a selector does about an instruction. So a probe opens a *span*
// where LLVM turns to one, and it lasts until it is closed or the next is opened. All that changes
// meanwhile, in the CFG too, is one step.
#pragma once

#include "engine/record/function_recording.h"

namespace cglens::record {

class Spans {
public:
  /// Null unless the running pass's function is being recorded, and has machine code.
  static Spans *active();
  /// For the probes of edits. `makes` says that an instruction is being made, or gets an opcode.
  static void seeEdit(const llvm::MachineInstr &instruction, bool makes);

  /// With `always`, it is a step even if it changes nothing.
  void open(trace::Event event, bool always = false);
  /// The same, for an event about an instruction that the span before may have made.
  template <class Event> Event &openOn(const llvm::MachineInstr &instruction, Event event = {}) {
    open(std::move(event));
    current<Event>()->instruction = machine().idOf(&instruction);
    return *current<Event>();
  }
  /// Makes the changes that are still unread those of a span.
  void openLate(trace::Event event);
  void close();

  /// Null unless a span of that kind is open.
  template <class Event> Event *current() { return span_ ? span_->event.as<Event>() : nullptr; }
  /// The open span turns out to be another thing, and is a step in any case.
  void recast(trace::Event event) { span_->event = std::move(event), always_ = true; }
  /// The span is a step even if it changes nothing.
  void keep() { always_ = true; }
  /// The instruction may change in place, and so may the classes and banks of what it reads.
  void touchWithOperands(const llvm::MachineInstr &instruction);

  FunctionRecording &function() { return *function_; }
  MachineShadow &machine() { return function_->machine(); }
  Scrutiny &scrutiny() { return scrutiny_; }
  /// While this is set, the span is one call of LLVM's, and the probes within it open no other.
  bool &inCall() { return inCall_; }

private:
  void blame(trace::Step &failure, bool intact);

  static inline Spans *opened = nullptr;
  FunctionRecording *function_ = nullptr;
  std::optional<trace::Step> span_;
  Scrutiny scrutiny_ = Scrutiny::Full;
  bool always_ = false;
  bool made_ = false;
  bool inCall_ = false;
};

} // namespace cglens::record
