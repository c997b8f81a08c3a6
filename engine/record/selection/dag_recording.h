// One SelectionDAG, from its building to its last instruction. LLVM has one at a time.
#pragma once

#include "engine/record/scheduling/dag_emission.h"
#include "engine/record/scheduling/dag_region.h"
#include "engine/record/selection/dag_rewrites.h"

namespace cglens::record {

class DagRecording {
public:
  DagRecording(FunctionRecording &function, llvm::SelectionDAG &dag,
               std::vector<trace::InstructionId> visited);

  /// Null between DAGs, and for a function that is not being recorded.
  static DagRecording *active();

  void phase(trace::event::Phase which, llvm::function_ref<void()> run);
  /// Null once scheduling has begun. Selection has no call of its own: it is what lies between the
  /// last combine and scheduling, so its phase opens with whatever is asked for here.
  DagRewrites *rewrites();

  void beginScheduling(ScheduleDAGSDNodes &scheduler);
  void endScheduling(const ScheduleDAGSDNodes &scheduler);
  void close();

  DagRegion *region() { return region_ ? &*region_ : nullptr; }
  DagEmission *emission() { return emission_ ? &*emission_ : nullptr; }

private:
  void openPhase();
  void closePhase(trace::event::Phase which);

  FunctionRecording &function_;
  trace::BlockId block_;
  DagShadow shadow_;
  DagRewrites rewrites_;
  std::optional<DagRegion> region_;
  std::optional<DagEmission> emission_;
  trace::event::SchedRegion result_;
  bool scheduled_ = false;
  bool inPhase_ = false;
};

/// Of a pass that selects instructions.
struct SelectionState {
  std::vector<trace::InstructionId> visited; ///< The IR of the DAG that is being built.
  /// That of the DAG before. A switch's later blocks have DAGs of their own, which count by it.
  std::vector<trace::InstructionId> earlier;
  std::unique_ptr<DagRecording> dag;
};

} // namespace cglens::record
