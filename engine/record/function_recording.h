// The steps of one function: compares LLVM's objects with their shadows, and writes the result.
#pragma once

#include "engine/record/shadow/code_mirror.h"
#include "engine/record/shadow/ir_shadow.h"
#include "engine/record/shadow/machine_shadow.h"

namespace cglens::record {

class Recording;

class FunctionRecording {
public:
  /// Writes the function as it stands, as the first step.
  FunctionRecording(Recording &recording, trace::FunctionId id, const llvm::Function &function);

  /// Writes steps for whatever has changed, unless a probed edit is under way.
  void look();
  /// Makes `edit` one act of LLVM's: probes within it only mark what they touch.
  template <class Edit> void watch(Edit edit) {
    look();
    ++watching_;
    edit();
    if (--watching_ == 0)
      observe(Moment::AfterProbe);
  }
  /// What has changed in the machine code, for a step that the caller names.
  std::optional<trace::CodeDelta> takeEdits(Scrutiny scrutiny = Scrutiny::Full);

  void write(trace::Step step);
  /// The steps up to the matching `closeGroup` lie inside the step that is given to it.
  void openGroup() { ++depth_; }
  void closeGroup(trace::Step step);
  /// Closes, if it is still there when the pass ends, a group that LLVM left open.
  void beforePassEnds(std::function<void()> close) { beforePassEnds_ = std::move(close); }
  void endPass(trace::event::Pass event, bool analysis);
  /// LLVM is freeing the code. The trace keeps it as it last was.
  void freeze() { frozen_ = true; }

  trace::FunctionId id() const { return id_; }
  const trace::PassInfo &pass() const;
  bool hasMachineCode() const { return machine_.has_value(); }
  MachineShadow &machine(const llvm::MachineFunction &function);
  IrShadow &ir() { return ir_; }
  FunctionTables &tables() { return tables_; }
  Slots &slots();

private:
  Observation read(bool everything);
  void observe(Moment moment);

  Recording &recording_;
  trace::FunctionId id_;
  const llvm::Function &function_;
  FunctionTables tables_;
  CodeMirror mirror_;
  IrShadow ir_;
  std::optional<MachineShadow> machine_;
  std::function<void()> beforePassEnds_;
  std::uint8_t depth_ = 1;
  unsigned watching_ = 0;
  bool frozen_ = false;
};

} // namespace cglens::record
