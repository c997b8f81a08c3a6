// What things are called at one step, and their text as LLVM would print it then.
#pragma once

#include "engine/replay/state.h"
#include "engine/trace/subtarget.h"

#include <mutex>

namespace cglens::replay {

class Names {
public:
  /// `state` must outlive this, and stay as it is.
  Names(const State &state, const trace::Subtarget *subtarget)
      : state_(state), subtarget_(subtarget) {}

  /// "bb.3" in machine code; in IR the name, or the number of a block that has none.
  std::string block(BlockId id) const;
  /// With its IR name and attributes, as at the head of a listing.
  std::string heading(BlockId id) const;
  std::string text(const trace::Instruction &instruction) const;
  std::string text(InstructionId id) const { return text(state_[id]); }
  std::string physicalRegister(std::uint32_t reg) const;
  std::string liveIn(const trace::LiveIn &liveIn) const;
  /// Each with its probability, if it has one.
  std::string successors(const trace::Block &header) const;
  std::string liveIns(const trace::Block &header) const;

  /// "t7": nodes are numbered as they appear in their DAG.
  std::string node(NodeId id) const;
  std::string types(const trace::Node &node) const;
  /// A constant or a register is spelled out, and any other node named.
  std::string operand(trace::NodeResult used) const;
  std::string operands(const trace::Node &node) const;
  /// "t7: i32,ch = load t2, 8"
  std::string text(const trace::Node &node) const;
  /// The opcode with only the operands that no edge of a graph shows.
  std::string brief(const trace::Node &node) const;
  /// "SU(3) CALL64pcrel32": a glue chain goes by its first selected node.
  std::string unit(trace::UnitNumber number) const;
  /// The opcodes of a unit, top first.
  std::vector<std::string> opcodes(const trace::Unit &unit) const;

private:
  std::string number(const trace::Numbered &thing) const;
  void numberIrValues() const;

  const State &state_;
  const trace::Subtarget *subtarget_;
  mutable std::once_flag numbered_;
  mutable std::vector<std::int32_t> blockSlots_;
  mutable std::vector<std::int32_t> instructionSlots_;
};

std::string unitName(trace::UnitNumber number);
std::string_view nameOf(trace::DependenceKind kind);
/// "data $eflags, latency 1"
std::string describe(const trace::Dependence &edge);
/// "62.5%"
std::string percentage(std::uint32_t probability);

} // namespace cglens::replay
