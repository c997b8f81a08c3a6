// Records the scheduling of one region of machine instructions, whichever strategy picks.
#pragma once

#include "engine/record/function_recording.h"
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/scheduling/edge_origins.h"

#include <llvm/CodeGen/ScheduleDAGInstrs.h>

namespace cglens::record {

/// What the pass's next regions go by, where that is not just its name.
struct RegionNames {
  std::string scheduler;
  std::string stage;
};

class MachineRegion {
public:
  /// Made before the graph is built. Writes nothing unless a scheduler then picks from it.
  MachineRegion(FunctionRecording &function, llvm::ScheduleDAGInstrs &dag)
      : function_(function), dag_(dag) {}

  /// Null between regions, and for a function that is not being recorded.
  static MachineRegion *active();
  /// Each closes the region before, if it is still open.
  static void begin(FunctionRecording &function, llvm::ScheduleDAGInstrs &dag);
  static void end(FunctionRecording &function);

  void operandTimed(const llvm::MachineInstr *def, const llvm::MachineInstr *use, unsigned latency);
  /// Writes the graph, the first time.
  void open(DynamicClass strategy, bool countsCycles = true);
  /// The same for the pipeliner, which has no picks. `amend` adds what is carried round the loop.
  void openLoop(llvm::function_ref<void(trace::ScheduleDelta &)> amend);
  void closeLoop(trace::Step closer);
  bool isOpen() const { return block_ != nullptr; }
  EdgeOrigins &origins() { return origins_; }
  /// What the scheduler adds to the block is no-ops. Another pass may add more, round a trial
  /// order.
  void expectNoOps() { insertsNoOps_ = true; }
  /// The pick that is being decided, for probes to add their comparisons to.
  trace::event::SchedPick &pick() { return pick_; }
  void writePick(const llvm::SUnit &unit, bool topDown, unsigned cycle, trace::Sighting sighting);

  /// Writes a step if placing the last pick has moved earlier ones. Call it before the next pick.
  void noteMoves();

  /// A probe's own, until the pass ends.
  template <class State> State &state() { return function_.state<State>(); }
  llvm::ScheduleDAGInstrs &dag() { return dag_; }
  unsigned pickCount() const { return static_cast<unsigned>(picks_[0].size() + picks_[1].size()); }

private:
  trace::Unit describe(const llvm::SUnit &unit) const;
  trace::ScheduleDelta describeGraph(DynamicClass strategy, bool countsCycles);
  void close();

  FunctionRecording &function_;
  llvm::ScheduleDAGInstrs &dag_;
  llvm::DenseMap<std::pair<const llvm::MachineInstr *, const llvm::MachineInstr *>,
                 llvm::SmallVector<unsigned, 1>>
      timings_;
  EdgeOrigins origins_;
  trace::event::SchedPick pick_;
  const llvm::MachineBasicBlock *block_ = nullptr; ///< Null until it is open.
  std::vector<const llvm::MachineInstr *> instructions_;
  std::array<unsigned, 2> nextCycles_{}; ///< After the last pick from the bottom, and from the top.
  std::array<std::vector<trace::UnitNumber>, 2> picks_; ///< From the bottom, and from the top.
  bool lastTopDown_ = false;
  bool insertsNoOps_ = false;
};

} // namespace cglens::record
