// Something that a pass has done to what the code computes, or to where a variable is said to be.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis::flow {

enum class Verdict : std::uint8_t {
  /// What is read now is clobbered or undefined, or the pass has no business changing values.
  Wrong,
  /// It may be the same by a rule of arithmetic, or of the target, that cglens does not know.
  Unproven
};

/// How an operand comes by its value, on one side of the pass.
struct Supply {
  struct Origin {
    enum class Kind : std::uint8_t { Result, Given, Clobbered, Undefined };
    Kind kind = Kind::Undefined;
    trace::InstructionId instruction;
    trace::PhysicalRegister reg; ///< Of a given value.
    bool operator==(const Origin &) const = default;
  };
  std::optional<std::uint32_t> operand; ///< Absent for a spill slot, or for no operand at all.
  std::vector<Origin> origins;          ///< The one that differs comes first.
  std::vector<trace::InstructionId> carriers;
};

struct Change {
  enum class Kind : std::uint8_t {
    Value,       ///< `instruction` reads another value.
    Overwritten, ///< The same, as `other` now writes its register in between.
    Rewritten,   ///< It is another instruction than `former` was.
    Replaced,    ///< It gives its readers what `former` gave them.
    Order,       ///< It now comes before `other`, and both reach memory.
    Erased,      ///< `former` is a store, call or return, and nothing does its work.
    Added,       ///< It is a new one of those.
    Target,      ///< It branches elsewhere.
    Outlasted,   ///< It puts its variable in a slot, and its range goes on past the store `other`.
    Fragment     ///< It describes bits that its variable does not have.
  };
  Kind kind = Kind::Value;
  Verdict verdict = Verdict::Unproven;
  trace::InstructionId instruction; ///< After the pass.
  trace::InstructionId former;      ///< Before it: the same one, or its model.
  trace::InstructionId other;
  trace::VariableId variable; ///< If `instruction` is a debug value.
  Supply before;
  Supply after;
  replay::StepIndex step = 0;
  replay::StepIndex pass = 0;  ///< The step that closes it.
  replay::StepIndex since = 0; ///< "Before" is the state with so many steps applied.
  std::string summary;
};

/// "wrong" or "unproven".
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(Change::Kind kind);

} // namespace cglens::analysis::flow
