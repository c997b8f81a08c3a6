// Finds the step that let an instruction overwrite the register in which a variable was.
//
// That is where the instruction came to write that register: its assignment by the allocator, or
// the later pass that added it. A call was always going to, so then it is the variable's
// assignment.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/replay/ledger.h"

namespace cglens::analysis {

class RegisterReuse {
public:
  explicit RegisterReuse(const replay::Timeline &timeline);

  /// `definition` put the variable into `reg`, if that is known. No `reg` stands for a stack slot.
  Loss causeOf(trace::InstructionId clobber, std::optional<Value> reg,
               trace::InstructionId definition) const;

private:
  bool writes(const trace::Instruction &instruction, Value reg) const;
  /// The instruction that a later pass expanded or copied into this one, or else itself.
  trace::InstructionId originalOf(trace::InstructionId id, Value reg) const;
  /// The step that gave `reg` to a virtual register that the instruction defined.
  std::optional<replay::StepIndex> assignmentOf(trace::InstructionId id, Value reg) const;

  const replay::Timeline &timeline_;
  const replay::Ledger &ledger_;
  const trace::Subtarget *subtarget_ = nullptr;
  std::map<std::uint32_t, replay::StepIndex> assignments_; ///< The last, by virtual register.
  replay::StepIndex allocator_ = 0;
  replay::StepIndex allocated_ = SIZE_MAX;
};

} // namespace cglens::analysis
