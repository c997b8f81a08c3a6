// The leading members of classes that LLVM 22 declares in no installed header.
//
// These are never constructed: a probe views LLVM's own object through them. This is the one file
// that depends on how a version of LLVM lays its private classes out.
#pragma once

#include <llvm/CodeGen/ScheduleDAG.h>

namespace llvm {
class InstrItineraryData;
} // namespace llvm

namespace cglens::record {

struct ScheduleDAGSDNodes : llvm::ScheduleDAG {
  llvm::MachineBasicBlock *block;
  llvm::SelectionDAG *dag;
  const llvm::InstrItineraryData *itineraries;
  std::vector<llvm::SUnit *> sequence; ///< The picks so far; null for a no-op.
};

struct ScheduleDAGRRList : ScheduleDAGSDNodes {
  bool needLatency;
  llvm::SchedulingPriorityQueue *available;
};

} // namespace cglens::record
