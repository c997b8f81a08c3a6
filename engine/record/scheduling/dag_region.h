// Records the scheduling of one SelectionDAG: the making of its units, and the picks.
#pragma once

#include "engine/record/function_recording.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/pick_watcher.h"
#include "engine/record/selection/dag_shadow.h"

namespace cglens::record {

class DagRegion {
public:
  DagRegion(FunctionRecording &function, DagShadow &dag, ScheduleDAGSDNodes &scheduler,
            trace::BlockId block);

  /// The scheduler has asked the target how long `def` takes to reach operand `index` of `use`.
  void operandTimed(llvm::SDNode *def, llvm::SDNode *use, unsigned index, const llvm::SDep &edge);
  trace::RegionId id() const { return id_; }
  void built();
  /// Called whenever the scheduler raises a unit's height or depth, which it does on each pick.
  void unitRaised(const llvm::SUnit &unit, unsigned cycle, bool topDown);
  void edgesChanged(const llvm::SUnit &unit) { changed_.push_back(numberOf(unit)); }
  /// Writes steps for what the scheduler did to get round a live register, if anything.
  void settle();
  /// The scheduler is done. Returns its sequence.
  trace::event::SchedRegion scheduled();

private:
  struct Timing {
    unsigned latency = 0;
    trace::LatencySource source = trace::LatencySource::Default;
  };

  trace::LatencySource sourceOf(const llvm::SUnit &unit) const;
  trace::LatencySource sourceOf(const llvm::SUnit &user, const llvm::SDep &edge) const;
  std::vector<trace::NodeId> nodesOf(const llvm::SUnit &unit) const;
  trace::Unit describe(const llvm::SUnit &unit) const;
  std::optional<trace::event::SchedCluster> clusterOf(const llvm::SUnit &unit) const;
  void writeBuildStep(trace::Event event, std::optional<trace::DagDelta> &delta);
  void write(trace::Step step);

  FunctionRecording &function_;
  DagShadow &dag_;
  ScheduleDAGSDNodes &scheduler_;
  bool forcesLatencies_;
  trace::RegionId id_;
  std::optional<trace::ScheduleDelta> opens_;
  llvm::SmallPtrSet<const llvm::SDNode *, 8> gluedBefore_;
  llvm::DenseMap<std::pair<int, int>, llvm::SmallVector<Timing, 1>>
      timings_; ///< By the units' numbers.
  std::unique_ptr<PickWatcher> watcher_;
  std::size_t unitsWritten_ = 0;
  std::vector<trace::UnitNumber> changed_;
  std::vector<trace::UnitNumber> picks_;
  unsigned nextCycle_ = 0;
  bool scheduling_ = false;
};

} // namespace cglens::record
