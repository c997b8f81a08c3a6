// The leading members of classes that LLVM 22 declares in no installed header.
//
// These are never constructed: a probe views LLVM's own object through them. This is the one file
// that depends on how a version of LLVM lays its private classes out, and layout_checks.cpp
// tries each of them. Those of the allocator are checked when they are met.
#pragma once

#include <llvm/ADT/IndexedMap.h>
#include <llvm/CodeGen/LatencyPriorityQueue.h>
#include <llvm/CodeGen/ScheduleDAG.h>
#include <llvm/CodeGen/ScheduleHazardRecognizer.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGenTypes/MachineValueType.h>

#include <queue>

namespace llvm {
class InstrItineraryData;
class RegAllocEvictionAdvisor;
class RegAllocPriorityAdvisor;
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
  std::vector<llvm::SUnit *> pending;
  llvm::ScheduleHazardRecognizer *hazards;
  unsigned cycle;
  unsigned minAvailableCycle;
  unsigned issueCount;
  unsigned liveRegisterCount;
  llvm::SUnit **liveRegisterDefs;
  llvm::SUnit **liveRegisterGens;
  llvm::SmallVector<llvm::SUnit *, 4> interferences;
  llvm::DenseMap<llvm::SUnit *, llvm::SmallVector<unsigned, 4>> blockingRegisters;
};

struct RegReductionPQBase : llvm::SchedulingPriorityQueue {
  std::vector<llvm::SUnit *> queue;
  unsigned nextQueueId;
  bool tracksPressure;
  bool sourceOrder;
  std::vector<llvm::SUnit> *units;
  llvm::MachineFunction *function;
  const llvm::TargetInstrInfo *instructions;
  const llvm::TargetRegisterInfo *registers;
  const llvm::TargetLowering *lowering;
  ScheduleDAGRRList *scheduler;
  std::vector<unsigned> sethiUllman;
  std::vector<unsigned> pressure; ///< By register class.
  std::vector<unsigned> limit;
};

struct ScheduleDAGFast : ScheduleDAGSDNodes {
  llvm::SmallVector<llvm::SUnit *, 16> stack;
  unsigned liveRegisterCount;
};

struct ScheduleDAGVLIW : ScheduleDAGSDNodes {
  llvm::SchedulingPriorityQueue *available;
  std::vector<llvm::SUnit *> pending;
};

/// Two neighbouring members of SchedulePostRATDList.
struct PostRAQueues {
  llvm::LatencyPriorityQueue available;
  std::vector<llvm::SUnit *> pending;
};

struct SDDbgOperand {
  // NOLINTNEXTLINE(performance-enum-size): it has LLVM's.
  enum Kind : std::uint32_t { Node, Constant, FrameIndex, VirtualRegister };

  Kind kind;
  union {
    const llvm::SDNode *node;
    const llvm::Value *constant;
    std::uint32_t number;
  };
  unsigned result;
};

struct SDDbgValue {
  std::size_t operandCount;
  const SDDbgOperand *operands;
  std::size_t dependencyCount;
  const void *dependencies;
  const llvm::DILocalVariable *variable;
  const llvm::DIExpression *expression;
  llvm::DebugLoc location;
  unsigned order;
  bool indirect;
  bool variadic;
  bool invalid;
  bool emitted;
};

struct AllocationOrder {
  llvm::SmallVector<llvm::MCPhysReg, 16> hints;
  llvm::ArrayRef<llvm::MCPhysReg> order;
  int limit; ///< 0 if only the hints may be used.
};

/// A run of RAGreedy's members, which is found by the first of them.
struct GreedyMembers {
  struct RangeInfo {
    std::uint32_t stage; ///< LLVM's LiveRangeStage.
    std::uint32_t cascade;
  };
  struct ExtraInfo {
    llvm::IndexedMap<RangeInfo, llvm::VirtReg2IndexFunctor> ranges;
    std::uint32_t nextCascade;
  };
  const void *spiller;
  std::priority_queue<std::pair<unsigned, unsigned>> queue;
  const void *weigher;
  std::optional<ExtraInfo> extra;
  const llvm::RegAllocEvictionAdvisor *evictionAdvisor;
  const llvm::RegAllocPriorityAdvisor *priorityAdvisor;
};

struct GlobalSplitCandidate {
  std::uint32_t physical;
  unsigned interval;
  std::array<const void *, 2> cursor; ///< Its first word is null if `physical` is 0.
  llvm::BitVector liveBundles;
};

/// Walks the registers that a unit defines.
struct RegDefIter {
  const ScheduleDAGSDNodes *scheduler = nullptr;
  const llvm::SDNode *node = nullptr; ///< Null at the end.
  unsigned index = 0;
  unsigned count = 0;
  llvm::MVT type;
};
void beginRegisterDefs(RegDefIter *, const llvm::SUnit *, const ScheduleDAGSDNodes *) asm(
    "_ZN4llvm18ScheduleDAGSDNodes10RegDefIterC1EPKNS_5SUnitEPKS0_");
void nextRegisterDef(RegDefIter *) asm("_ZN4llvm18ScheduleDAGSDNodes10RegDefIter7AdvanceEv");

} // namespace cglens::record
