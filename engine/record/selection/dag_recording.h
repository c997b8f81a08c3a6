// One SelectionDAG, from its building to its last instruction. LLVM has one at a time.
#pragma once

#include "engine/record/scheduling/dag_emission.h"
#include "engine/record/scheduling/dag_region.h"

namespace cglens::record {

class DagRecording {
public:
  DagRecording(FunctionRecording &function, llvm::SelectionDAG &dag,
               std::vector<trace::InstructionId> visited);

  /// Null between DAGs, and for a function that is not being recorded.
  static DagRecording *active();

  template <class Run> void phase(trace::event::Phase which, Run run) {
    openPhase();
    run();
    closePhase(which);
  }
  /// Selection has no call of its own: it is what lies between the last combine and scheduling.
  void openPhase();
  void closePhase(trace::event::Phase which);

  /// Runs `edit`, which puts `replacement` in the place of `replaced`, as one step. For a
  /// selection, the replacement is not known beforehand.
  void rewrite(const llvm::SDNode *replaced, const llvm::SDNode *replacement,
               llvm::function_ref<void()> edit);

  void beginScheduling(ScheduleDAGSDNodes &scheduler);
  void endScheduling(const ScheduleDAGSDNodes &scheduler);
  void close();

  DagRegion *region() { return region_ ? &*region_ : nullptr; }
  DagEmission *emission() { return emission_ ? &*emission_ : nullptr; }

private:
  FunctionRecording &function_;
  trace::BlockId block_;
  DagShadow shadow_;
  std::optional<DagRegion> region_;
  std::optional<DagEmission> emission_;
  trace::event::SchedRegion result_;
  bool scheduled_ = false;
  bool inPhase_ = false;
  bool rewriting_ = false;
  const llvm::SDNode *innerReplacement_ = nullptr;
  const llvm::SDNode *outerReplaced_ = nullptr;
};

/// Of a pass that selects instructions.
struct SelectionState {
  std::vector<trace::InstructionId> visited; ///< The IR of the DAG that is being built.
  std::unique_ptr<DagRecording> dag;
};

} // namespace cglens::record
