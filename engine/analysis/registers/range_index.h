// What is known of each virtual register over a whole timeline: its class, the variables that it
// stands for, where it came from, and the turns that it had with an allocator.
#pragma once

#include "engine/replay/timeline.h"

#include <unordered_map>

namespace cglens::analysis {

/// Null unless the step came of an allocator's turn.
const trace::Decision *decisionOf(const trace::Step &step);

/// For Timeline::derived.
class RangeIndex {
public:
  explicit RangeIndex(const replay::Timeline &timeline);

  /// Those that a debug value gives to the register, or to one that it was made from. Where values
  /// were coalesced, each is in some part of the range only. The function's own come first.
  const std::vector<trace::VariableId> &variablesOf(trace::VirtualRegister reg) const;
  /// The one that it had while it had one value, in SSA form. None if nothing says.
  trace::VariableId firstVariableOf(trace::VirtualRegister reg) const;
  /// The first of `variablesOf`, or empty.
  std::string nameOf(trace::VirtualRegister reg) const;
  /// "%12", or "%12 (count)".
  std::string labelOf(trace::VirtualRegister reg) const;

  /// Null while it has none, as in GlobalISel before selection.
  const trace::RegisterClass *classOf(trace::VirtualRegister reg, replay::StepIndex at) const;
  const trace::RegisterClass *findClass(std::string_view name) const;

  /// The split, spill or separation that made it.
  std::optional<replay::StepIndex> originOf(trace::VirtualRegister reg) const;
  /// The latest step up to `at` that came of one of its own turns.
  std::optional<replay::StepIndex> turnOf(trace::VirtualRegister reg, replay::StepIndex at) const;
  /// The step that last gave it a register.
  std::optional<replay::StepIndex> assignmentOf(trace::VirtualRegister reg) const;
  /// As it was in that turn. It does not change while the range holds a register.
  std::optional<float> weightOf(trace::VirtualRegister reg, replay::StepIndex at) const;

  /// The step at which the coalescer left the copy.
  std::optional<replay::StepIndex> keepingOf(trace::InstructionId copy) const;
  /// Those that hoist the stores to a slot, or merge slots.
  const std::vector<replay::StepIndex> &slotSteps() const { return slotSteps_; }

  /// Null for a block that no allocator saw.
  const trace::BlockWeight *weightOf(trace::BlockId block) const;

private:
  struct Range {
    std::vector<trace::VariableId> variables;
    trace::VariableId first;
    std::vector<std::pair<replay::StepIndex, const trace::RegisterClass *>> classes;
    std::vector<replay::StepIndex> turns;
    std::optional<replay::StepIndex> origin;
    std::optional<replay::StepIndex> assignment;
  };
  const Range &operator[](trace::VirtualRegister reg) const;
  void nameRanges(const replay::State &state);
  void inherit(trace::VirtualRegister heir, trace::VirtualRegister from);
  void take(replay::StepIndex index);

  const replay::Timeline &timeline_;
  std::unordered_map<std::uint32_t, Range> ranges_;
  std::unordered_map<trace::BlockId, const trace::BlockWeight *> blocks_;
  std::unordered_map<trace::InstructionId, replay::StepIndex> keptCopies_;
  std::vector<replay::StepIndex> slotSteps_;
};

} // namespace cglens::analysis
