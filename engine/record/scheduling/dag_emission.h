// Records a schedule being turned into instructions: node by node, and each debug value.
#pragma once

#include "engine/record/function_recording.h"
#include "engine/record/probes/private_layouts.h"
#include "engine/record/selection/dag_shadow.h"

#include <llvm/CodeGen/TargetSchedule.h>

namespace cglens::record {

class DagEmission {
public:
  DagEmission(FunctionRecording &function, const DagShadow &dag,
              const ScheduleDAGSDNodes &scheduler);

  void beginNode(const llvm::SDNode *node);
  void endNode();
  /// LLVM makes a debug value first and inserts it later, so it is written at the next call.
  void beginDebugValue() { flush(); }
  void madeDebugValue(const llvm::SDDbgValue *value, const llvm::MachineInstr *instruction);
  void flush();

private:
  struct Turn {
    trace::UnitNumber unit;
    const llvm::SDNode *node = nullptr; ///< Null for a copy.
  };

  std::uint32_t latencyOfLatest() const;

  FunctionRecording &function_;
  MachineShadow &machine_;
  const DagShadow &dag_;
  llvm::TargetSchedModel model_;
  std::vector<Turn> turns_;
  std::size_t next_ = 0;
  trace::event::SchedEmit current_;
  const llvm::SDNode *latest_ = nullptr; ///< Null once LLVM has gone on to source order.
  bool begun_ = false;
  const llvm::MachineInstr *unwritten_ = nullptr;
  trace::event::Placement placement_ = trace::event::Placement::AfterNode;
};

} // namespace cglens::record
