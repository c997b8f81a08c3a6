// The steps of one function: compares LLVM's objects with their shadows, and writes the result.
#pragma once

#include "engine/edits/circle_watch.h"
#include "engine/edits/rewrite_grouper.h"
#include "engine/record/cfg/motion/frequency_shadow.h"
#include "engine/record/frame/frame_shadow.h"
#include "engine/record/probes/pass_state.h"
#include "engine/record/registers/class_table.h"
#include "engine/record/registers/liveness_shadow.h"
#include "engine/record/shadow/property_shadow.h"
#include "engine/record/variables/debug_tables.h"

namespace llvm {
class SelectionDAG;
} // namespace llvm

namespace cglens::record {

class Recording;

class FunctionRecording {
public:
  /// Writes the function as it stands, as the first step.
  FunctionRecording(Recording &recording, trace::FunctionId id, const llvm::Function &function);

  /// Writes steps for whatever has changed, unless a probed edit is under way.
  void look();
  /// The same, when all that can have changed is the work of the call that is under way.
  void lookAtCall();
  /// Makes `edit` one act of LLVM's: probes within it only mark what they touch.
  template <class Edit> void watch(Edit edit) {
    look();
    ++watching_;
    edit();
    if (--watching_ == 0)
      observe(edits::Moment::AfterProbe);
  }
  /// Up to the matching `release`, probes only mark what they touch.
  void hold() { ++watching_; }
  void release() { --watching_; }
  /// The caller is about to make a block or move code, which should be a step of its own.
  void announceEdit();
  /// Says what the edits up to the next look are. `name` is called once they have been read.
  void label(std::function<trace::Step()> name);
  bool hasLabel() const { return label_ != nullptr; }
  /// Writes the step, with all that has changed since the last look.
  void note(trace::Step step);
  /// The same, for a whole phase of a pass. With `unlessEmpty`, only if the code has changed.
  void noteAll(trace::Step step, bool unlessEmpty);
  /// Writes a step that edits nothing, and leaves the edits round it to be told as they would be.
  void interject(trace::Step step);
  /// Looks, if the block lies outside the rewrite that is being worked out.
  void lookBeforeEditing(const llvm::MachineBasicBlock *block);

  /// The steps up to the matching `endCall` are those of one call of LLVM's, and lie inside the
  /// step that `name` gives once they have been read. With none, they stand alone.
  void beginCall();
  void endCall(llvm::function_ref<std::optional<trace::Step>()> name);
  bool inCall() const { return grouper_.inCall(); }

  /// From here to the end of the pass, each step carries LLVM's liveness.
  void followLiveness();

  /// What has changed in the machine code, for a step that the caller names.
  std::optional<trace::CodeDelta> takeEdits(Scrutiny scrutiny = Scrutiny::Full);

  void write(trace::Step step);
  /// The steps up to the matching `closeGroup` lie inside the step that is given to it.
  void openGroup() { ++depth_; }
  void closeGroup(trace::Step step);
  /// Closes, if it is still there when the pass ends, a group that LLVM left open.
  void beforePassEnds(std::function<void()> close) { beforePassEnds_ = std::move(close); }
  /// If LLVM stops within this pass, `blame` adds to the crash's step what it was working on.
  /// `intact` says that LLVM has stopped of its own accord, so that its objects can be read.
  using Blame = std::function<void(trace::Step &failure, bool intact)>;
  void onFailure(Blame blame) { blame_ = std::move(blame); }
  const Blame &blame() const { return blame_; }
  void beginPass(const llvm::Pass &pass);
  void endPass(trace::event::Pass event, bool analysis);
  /// LLVM is freeing the code. The trace keeps it as it last was.
  void freeze() { frozen_ = true; }
  /// Writes the steps that are held back until it is clear which rewrite they are part of.
  void flush() { grouper_.flush(); }

  /// The DAG that steps are about. Null once it is gone.
  void setDag(const llvm::SelectionDAG *dag) { dag_ = dag; }
  /// The steps of the latest turn, if its rewrites go round in a circle.
  const std::vector<trace::StepNumber> &circle() const { return circleWatch_.circle(); }

  /// A probe's own, until the pass ends.
  template <class State> State &state() { return state_.get<State>(); }

  trace::FunctionId id() const { return id_; }
  const trace::PassInfo &pass() const;
  bool hasMachineCode() const { return machine_.has_value(); }
  MachineShadow &machine(const llvm::MachineFunction &function);
  /// Once it has machine code.
  MachineShadow &machine() { return *machine_; }
  /// None for a block that no step has yet brought into the trace.
  trace::BlockId knownIdOf(const llvm::MachineBasicBlock *block) const;
  FrameShadow &frame() { return *frame_; }
  Lowerings &lowerings() { return lowerings_; }
  ClassTable &classes() { return classes_; }
  void add(trace::FunctionRecord record);
  IrShadow &ir() { return ir_; }
  FunctionTables &tables() { return tables_; }
  Slots &slots();

private:
  edits::Observation read(bool everything);
  void observe(edits::Moment moment);
  void writeEdits(std::vector<trace::Step> steps, std::optional<std::uint32_t> callers = {});
  void store(trace::Step step);
  /// Adds what the function has besides its code to the input, or to the step of a whole pass.
  void addSurroundings(trace::Step &step);
  void addLiveness(trace::Step &step);
  void addFinalLiveness(trace::Step &pass);
  bool mayJoinRewrite() const { return depth_ == 1 && !selecting_; }

  Recording &recording_;
  trace::FunctionId id_;
  const llvm::Function &function_;
  FunctionTables tables_;
  edits::CodeMirror mirror_;
  IrShadow ir_;
  std::optional<MachineShadow> machine_;
  std::optional<LivenessShadow> liveness_;
  std::optional<FrameShadow> frame_;
  FrequencyShadow frequencies_;
  Lowerings lowerings_;
  ClassTable classes_;
  DebugTables debugTables_;
  PropertyShadow properties_;
  const llvm::SelectionDAG *dag_ = nullptr;
  edits::CircleWatch circleWatch_;
  edits::RewriteGrouper grouper_;
  std::function<trace::Step()> label_;
  std::function<void()> beforePassEnds_;
  Blame blame_;
  std::optional<std::uint32_t> editor_; ///< The stack that announced or labelled the next edit.
  std::uint8_t depth_ = 1;
  unsigned watching_ = 0;
  bool frozen_ = false;
  bool passingsRead_ = false;
  // Of the running pass.
  PassState state_;
  bool selecting_ = false; ///< It has made the machine code.
  bool editedCode_ = false;
  bool editedCfg_ = false;
  bool lookedOutside_ = false; ///< Since the last edit of the CFG.
  bool followingLiveness_ = false;
  bool livenessUnread_ = false; ///< Since it began to be followed.
};

} // namespace cglens::record
