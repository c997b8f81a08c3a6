// What LLVM's LiveVariables or LiveIntervals, and its map of assignments, held at the last look.
#pragma once

#include "engine/record/shadow/machine_shadow.h"
#include "engine/trace/registers/liveness.h"

namespace llvm {
class LiveIntervals;
class LiveVariables;
class Pass;
class SlotIndex;
class VirtRegMap;
} // namespace llvm

namespace cglens::record {

/// Each is null where LLVM has none.
struct LivenessAnalyses {
  llvm::LiveVariables *variables = nullptr;
  const llvm::LiveIntervals *intervals = nullptr;
  const llvm::VirtRegMap *homes = nullptr;

  /// Those that `pass` can use, or is itself. With `preservedOnly`, those that outlast its edits.
  static LivenessAnalyses of(llvm::Pass &pass, bool preservedOnly);
};

class LivenessShadow {
public:
  LivenessShadow(const llvm::MachineFunction &function, MachineShadow &code)
      : function_(function), code_(code) {}

  /// The shadow of the code must be up to date. These two are the only readers of `analyses`.
  trace::LivenessDelta readAll(const LivenessAnalyses &analyses);
  /// Reads only what the code's shadow has found to be disturbed.
  trace::LivenessDelta readDisturbed();

  trace::LivenessSource source() const { return source_; }
  trace::LivenessSource sourceIn(const LivenessAnalyses &analyses) const;

private:
  struct Known {
    trace::RegisterLife life;
    trace::RegisterHome home;
  };
  struct End {
    std::uint32_t number = 0;
    std::int32_t gap = trace::UsualGap;
  };

  void readRegister(std::uint32_t index, trace::LivenessDelta &delta);
  void readInterval(trace::RegisterLife &life);
  void readVariable(trace::RegisterLife &life);
  trace::Point pointOf(llvm::SlotIndex index, bool isEnd);
  /// True if the block's end has another number than it had.
  bool readGaps(const llvm::MachineBasicBlock &block, trace::LivenessDelta &delta);
  /// Of the first instruction with a number from `place` on, or else of the block's end.
  void readGap(const llvm::MachineBasicBlock &block, std::size_t place,
               trace::LivenessDelta &delta);
  void setGap(trace::InstructionId id, std::int32_t gap, std::int32_t usual,
              trace::LivenessDelta &delta);
  void setEndGap(const llvm::MachineBasicBlock &block, std::int32_t gap,
                 trace::LivenessDelta &delta);

  const llvm::MachineFunction &function_;
  MachineShadow &code_;
  LivenessAnalyses analyses_;
  trace::LivenessSource source_ = trace::LivenessSource::None;
  std::vector<Known> registers_;
  trace::RegisterLife scratch_;
  std::vector<std::optional<std::int32_t>> gaps_; ///< Before each instruction, if ever unusual.
  llvm::DenseMap<trace::Point, End> ends_;
};

} // namespace cglens::record
