// Which variable the registers of each instruction hold, as far as the debug values say it
// outright.
//
// In SSA form a virtual register has one value, so one debug value names it everywhere. Later a
// name holds from its debug value until the register is overwritten or the block ends.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "engine/replay/timeline.h"

namespace cglens::analysis {

class RegisterVariables {
public:
  /// `state` must outlive this, and stay as it is. A block is read when it is first asked about, so
  /// it is for one thread at a time.
  RegisterVariables(const replay::Timeline &timeline, const replay::State &state);

  /// What the instruction writes to `reg`, or else reads from it. None if nothing says.
  trace::VariableId in(trace::InstructionId instruction, Value reg, bool written) const;

private:
  struct Holder {
    Value reg;
    trace::VariableId variable;
    std::uint32_t number = 0; ///< Of the instruction whose result it is, if that named it.
    bool written = false;
  };
  void nameEverywhere(const trace::Instruction &instruction);
  /// Calls `use` with each register that the instruction writes and a reference names.
  template <class Use> void forEachReferred(const trace::Instruction &instruction, Use use) const;
  void scan(trace::BlockId block) const;
  bool isSame(Value one, Value other) const;

  const replay::State &state_;
  const trace::FunctionTrace &function_;
  const trace::Subtarget *subtarget_;
  std::unordered_map<std::uint64_t, trace::VariableId> referred_;   ///< By instruction and operand.
  std::unordered_map<std::uint32_t, trace::VariableId> everywhere_; ///< By virtual register.
  mutable std::vector<bool> unread_;                                ///< By block.
  mutable std::unordered_map<trace::InstructionId, std::vector<Holder>> named_;
};

} // namespace cglens::analysis
