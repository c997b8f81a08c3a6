// Given the pass across which a variable lost its value, finds the step that did it, and how.
#pragma once

#include "engine/analysis/variables/availability.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/register_reuse.h"

namespace cglens::analysis {

/// What is wrong at a gap, in terms that outlast the snapshot that it was seen in.
struct Symptom {
  replay::StepIndex step = 0; ///< The pass that the snapshot is of.
  Status::Kind kind = Status::Kind::Unassigned;
  Fault fault = Fault::None;
  trace::InstructionId value;
  trace::InstructionId definition; ///< Of the value, or of the register that was clobbered.
  trace::InstructionId clobber;
  std::optional<Value> clobbered;    ///< Absent for a stack slot.
  trace::InstructionId copiedMarker; ///< The latest copy of the DBG_PHI that gives the value.
  std::string block;                 ///< Where paths meet.
};

Symptom symptomOf(const LinearCode &code, const ValueBinder &binder, const Status &status);

/// Each result has no size yet.
class LossCauses {
public:
  explicit LossCauses(const replay::Timeline &timeline);

  /// `value` held in `before`, the last snapshot in which one did.
  const Loss &of(const Symptom &symptom, const LinearCode &before, const ValueBinder &binder,
                 Position value);
  Loss deletion(const LinearCode &before, Position value, replay::StepIndex pass) const;
  /// Across `pass`, the instruction came to lie before the debug value that had covered it.
  Loss hoisting(trace::InstructionId instruction, trace::InstructionId value,
                replay::StepIndex pass) const;
  /// `assigned` says that the input has some debug value for it.
  static Loss inTheInput(Status::Kind kind, bool assigned);

private:
  Loss find(const Symptom &symptom, const LinearCode &before,
            trace::InstructionId definition) const;
  Loss erasure(const LinearCode &before, trace::InstructionId definition,
               replay::StepIndex step) const;
  Loss deadRegister() const;
  Loss selection(const Symptom &symptom, trace::InstructionId definition) const;
  /// The last step up to `last` at which the instruction was made or edited.
  replay::StepIndex latestEdit(trace::InstructionId id, replay::StepIndex last) const;
  replay::StepIndex latestMove(const Symptom &symptom) const;

  const replay::Timeline &timeline_;
  const replay::Ledger &ledger_;
  RegisterReuse reuse_;
  std::map<std::tuple<replay::StepIndex, trace::InstructionId, trace::InstructionId,
                      trace::InstructionId, std::string>,
           Loss>
      known_;
};

} // namespace cglens::analysis
