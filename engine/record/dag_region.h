// Records the scheduling of one SelectionDAG, from its units to the instructions that it emits.
#pragma once

#include "engine/record/function_recording.h"
#include "engine/record/private_layouts.h"
#include "engine/record/shadow/dag_shadow.h"

namespace cglens::record {

class DagRegion {
public:
  DagRegion(FunctionRecording &function, const ScheduleDAGSDNodes &scheduler,
            llvm::SelectionDAG &dag, const llvm::MachineBasicBlock &block);

  void built();
  /// Called whenever the scheduler raises a unit's height or depth, which it does on each pick.
  void unitRaised(const llvm::SUnit &unit, unsigned cycle, bool topDown);
  void edgesChanged(const llvm::SUnit &unit) { changed_.push_back(unit.NodeNum); }
  /// Writes steps for what the scheduler did to get round a live register, if anything.
  void settle();
  void scheduled();
  void emitting(const llvm::SDNode *node);
  void close();

private:
  trace::Unit describe(const llvm::SUnit &unit) const;
  void write(trace::Event event);

  FunctionRecording &function_;
  const ScheduleDAGSDNodes &scheduler_;
  MachineShadow &machine_;
  DagShadow dag_;
  std::optional<trace::Region> opens_;
  std::size_t unitsWritten_ = 0;
  std::vector<trace::UnitNumber> changed_;
  std::vector<trace::UnitNumber> picks_;
  std::vector<trace::UnitNumber> order_;
  bool scheduling_ = false;
};

} // namespace cglens::record
