// Where one register, or one IR value, is live.
#pragma once

#include "engine/replay/names.h"

namespace cglens::analysis {

/// Anything that has a live range.
struct Value {
  enum class Kind : std::uint8_t { Virtual, Physical, Argument, Instruction };
  Kind kind = Kind::Virtual;
  std::uint32_t number = 0; ///< As in an operand of that kind.
  auto operator<=>(const Value &) const = default;
};

/// A stretch of one block. One that ends where it begins is a dead def.
struct Span {
  trace::BlockId block;
  trace::InstructionId from; ///< None if it is live into the block.
  trace::InstructionId to;   ///< None if it is live out of it.
  bool inPart = false;       ///< Only some units of a physical register are live into the block.
  auto operator<=>(const Span &) const = default;

  bool isDeadDef() const { return from && from == to; }
};

/// Each value's spans, in the order of the code.
using LiveRanges = std::map<Value, std::vector<Span>>;

/// Absent for an operand that is no register and no IR value.
std::optional<Value> valueOf(const trace::Operand &operand);
/// "%3", "$eax"; in IR the name that the code uses.
std::string nameOf(Value value, const replay::State &state, const replay::Names &names);
/// The same value, or physical registers that share a part.
bool overlap(Value one, Value other, const trace::Subtarget *subtarget);

} // namespace cglens::analysis
