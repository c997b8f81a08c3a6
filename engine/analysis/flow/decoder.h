// Takes instructions apart into the locations that they read and write, for a ValueGraph.
//
// Until the graph is renamed, the `input` of a copy indexes the lanes that are read, or is None
// for what its own location held.
#pragma once

#include "engine/analysis/flow/value_graph.h"

namespace cglens::analysis::flow {

class ValueGraph::Decoder {
public:
  Decoder(ValueGraph &graph, const replay::State &state) : graph_(graph), state_(state) {}

  void decodeAll();

private:
  using Kind = Node::Kind;

  void decodeBlock(std::uint32_t block);
  void giveException(std::uint32_t pad);
  void decode(const trace::Instruction &instruction, std::uint32_t block);
  /// Leaves them in `named_`.
  void name(const trace::Operand &operand);
  const Read *read(std::size_t operand);
  const Read *readSlot(std::int64_t object, std::size_t operand = SlotOperand);
  void write(Kind kind, Location location, std::size_t operand, std::size_t lane,
             std::uint32_t input = 0);
  /// Into the locations of `named_`.
  void copy(const Read *from, std::size_t operand, Kind kind = Kind::Copy);
  void fill(std::size_t operand, Kind kind);
  void undefineOtherLanes(std::size_t operand);
  void writeImplicit();

  bool decodeCarrier();
  void decodePhi();
  void decodeComposite();
  void decodeOperation();
  void decodeSlots();
  bool readsLeftovers(std::size_t operand) const;

  ValueGraph &graph_;
  const replay::State &state_;
  const trace::Instruction *instruction_ = nullptr;
  trace::Transfer transfer_;
  std::vector<Location> named_;
};

} // namespace cglens::analysis::flow
