// What a debug value stands for at one step: the places that it names, and what defines them.
//
// An instruction reference names no place until livedebugvalues has run. Before that, it is taken
// to be wherever its value has got to, by value_holders.h.
#pragma once

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/variables/linear_code.h"
#include "engine/analysis/variables/value_holders.h"

#include <unordered_map>

namespace cglens::analysis {

enum class Fault : std::uint8_t { None, Undefined, NoDefinition, AboveDefinition };

struct Binding {
  Fault fault = Fault::None;
  /// Of the operand that is at fault, or else of the first that has just one.
  Position definition = Nowhere;
};

bool isReference(const trace::Instruction &value);
/// It says itself that the variable has no location.
bool isUndefined(const trace::Instruction &value);
/// They name the same operands, and do the same with them.
bool sayTheSame(const trace::Instruction &one, const trace::Instruction &other);

class ValueBinder {
public:
  explicit ValueBinder(const LinearCode &code);

  Binding bind(Position value) const;
  bool dominates(std::uint32_t above, std::uint32_t below) const {
    return flow_.dominates(code_.blocks()[above].id, code_.blocks()[below].id);
  }
  const FlowGraph &flow() const { return flow_; }
  /// One for each of its operands. A reference's is undefined if it is nowhere just after `at`.
  std::vector<trace::Operand> placesOf(Position value, Position at) const;
  /// Of a reference's value, just after `at`. Absent if it has no definition in a register or a
  /// slot.
  std::optional<Holders> holdersOf(const trace::Operand &reference, Position at) const;
  /// The DBG_PHIs or the instruction that give a reference its value.
  std::span<const trace::InstructionId> definitionsOf(const trace::Operand &reference) const {
    return resolve(reference).all;
  }

private:
  struct Source {
    Position definition = Nowhere;
    std::optional<std::uint32_t> block; ///< Absent if nothing defines it.
    trace::Operand place{trace::OperandKind::Undefined};
    trace::ValueNumber number;
    std::span<const trace::InstructionId> all;
  };

  Source resolve(const trace::Operand &reference) const;
  Binding bind(const trace::Operand &operand, Position value) const;
  trace::Operand follow(const trace::Operand &reference, Position at) const;

  const LinearCode &code_;
  FlowGraph flow_;
  std::unordered_map<std::uint32_t, std::vector<trace::InstructionId>> numbered_;
  mutable std::map<trace::ValueNumber, ValueHolders> holders_;
  /// By virtual register: how many instructions define it, and the last of them.
  std::unordered_map<std::int64_t, std::pair<std::uint32_t, Position>> definitions_;
};

} // namespace cglens::analysis
