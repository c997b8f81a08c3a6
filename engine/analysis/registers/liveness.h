// Liveness at one step: LLVM's own for virtual registers where it has that, and computed elsewhere.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Liveness {
  /// Of the virtual registers. None if they are computed too.
  trace::LivenessSource source = trace::LivenessSource::None;
  LiveRanges ranges;

  trace::LivenessSource sourceOf(Value value) const {
    return value.kind == Value::Kind::Virtual ? source : trace::LivenessSource::None;
  }
};

Liveness livenessOf(const replay::Timeline &timeline, const replay::State &state);
/// "LiveIntervals", "LiveVariables" or "computed".
std::string_view nameOf(trace::LivenessSource source);

/// "$eax", "%stack.0", or empty while the allocator has given the value nothing.
std::string homeOf(Value value, const replay::State &state, const replay::Names &names);

/// The virtual registers that a step of allocation is about, the chief one first.
std::vector<Value> registersOf(const trace::Step &step, const replay::State &before);

/// The numbers that LLVM prints as "48B". Empty unless it has live intervals at this step.
struct SlotNumbers {
  std::map<trace::BlockId, std::int64_t> blocks;
  std::unordered_map<trace::InstructionId, std::int64_t> instructions;
};
SlotNumbers slotNumbersOf(const replay::State &state);
std::optional<std::int64_t> slotNumberOf(const replay::State &state, trace::InstructionId wanted);

/// "bb.0: from COPY at 16B to the block's end"
std::string describe(const Span &span, const replay::State &state, const replay::Names &names,
                     const SlotNumbers &slots);

/// Where LLVM's live-in list of a block and computed liveness disagree.
struct LiveInFault {
  trace::BlockId block;
  std::uint32_t reg = 0;
  bool doubled = false; ///< Or else it is live there, and omitted.
};
std::vector<LiveInFault> liveInFaults(const replay::Timeline &timeline, const replay::State &state,
                                      const std::vector<trace::BlockId> &blocks);

} // namespace cglens::analysis
