// The machine code of one step in SSA form: for each lane that an instruction reads, the value that
// is there, whichever registers and spill slots it has passed through.
//
// It is built as Cytron and others build it. Each instruction is first taken apart into the
// locations that it reads and writes. A `Meeting` is put wherever two writes of a location can
// meet. A walk down the dominator tree then gives each read the latest value of its location.
//
// A graph points into the trace, and not into the state that it was made from.
#pragma once

#include "engine/analysis/flow/dominance.h"
#include "engine/analysis/flow/locations.h"
#include "engine/analysis/flow/transfers.h"

namespace cglens::analysis::flow {

/// Indexes a graph's nodes.
using ValueId = std::uint32_t;

/// Stands for the spill slot that an instruction reaches, where an operand's index is expected.
inline constexpr std::uint16_t SlotOperand = UINT16_MAX;

/// What one write puts into one location.
struct Node {
  enum class Kind : std::uint8_t {
    Undefined,
    /// Lanes that a copy between classes has no source for, or that SUBREG_TO_REG vouches for.
    Padding,
    Given, ///< It is there when `at`, the entry block or a landing pad, begins.
    Result,
    Clobbered, ///< By a call's mask.
    Copy,
    /// A reload from a frame that is laid out. It is a load like any other, whose memory operand
    /// says that it gives `input`.
    Reloaded,
    /// `input` is what is really there, but LLVM counts the lane as defined anew, to anything.
    Leftover,
    Meeting ///< At the start of the block `at`, of one input for each predecessor.
  };
  Kind kind = Kind::Undefined;
  std::uint16_t operand = 0;
  std::uint16_t lane = 0;  ///< Within what the operand names.
  std::uint32_t at = None; ///< The item that writes it, unless its kind says otherwise.
  Location location = Void;
  ValueId input = 0;
  ValueId overwrote = 0;
};

struct Read {
  std::uint16_t operand = 0;
  std::uint16_t lanes = 0;
  std::uint32_t first = 0;
};

/// An instruction. Those of a block are consecutive, in the order in which they take effect.
struct Item {
  const trace::Instruction *instruction = nullptr;
  std::uint32_t block = 0;
  std::uint32_t firstRead = 0;
  std::uint32_t readsEnd = 0;
  ValueId firstWrite = 0;
  ValueId writesEnd = 0;
  bool carries = false; ///< It only takes values from one location to another.
};

class ValueGraph {
public:
  static constexpr ValueId Undefined = 0;
  static constexpr ValueId Padding = 1;

  /// Empty unless the state is of machine code that has the target's answers.
  ValueGraph(const replay::Timeline &timeline, const replay::State &state);

  const Locations &locations() const { return locations_; }
  const trace::Transfer &transferOf(std::uint32_t item) const {
    return transfers_.of(instruction(item));
  }
  const Dominance &blocks() const { return blocks_; }
  const std::vector<Item> &items() const { return items_; }
  /// The first item of a block, and the one after its last.
  std::pair<std::uint32_t, std::uint32_t> itemsOf(std::uint32_t block) const {
    return {firstItems_[block], firstItems_[block + 1]};
  }
  /// None for an instruction that is not there, or cannot be reached.
  std::uint32_t find(trace::InstructionId id) const {
    return id.index() < places_.size() ? places_[id.index()] : None;
  }
  const trace::Instruction &instruction(std::uint32_t item) const {
    return *items_[item].instruction;
  }

  std::span<const Read> readsOf(std::uint32_t item) const {
    return std::span(reads_).subspan(items_[item].firstRead,
                                     items_[item].readsEnd - items_[item].firstRead);
  }
  /// Null if that operand reads nothing.
  const Read *findRead(std::uint32_t item, std::uint32_t operand) const;
  std::span<const ValueId> valuesOf(const Read &read) const {
    return std::span(values_).subspan(read.first, read.lanes);
  }
  std::span<const Location> sourcesOf(const Read &read) const {
    return std::span(sources_).subspan(read.first, read.lanes);
  }

  ValueId size() const { return static_cast<ValueId>(nodes_.size()); }
  const Node &operator[](ValueId value) const { return nodes_[value]; }
  /// Looks through copies, and through meetings of one value with itself.
  ValueId root(ValueId value) const { return roots_[value]; }
  /// Of a meeting, in the order of its block's predecessors.
  std::span<const ValueId> inputsOf(ValueId meeting) const {
    return std::span(inputs_).subspan(nodes_[meeting].input,
                                      blocks_[nodes_[meeting].at].predecessors.size());
  }
  /// What the caller leaves in a unit.
  ValueId givenIn(Location unit) const { return size() - (locations_.unitsEnd() - unit); }
  /// The item that writes it, which for a meeting is its PHI; or None.
  std::uint32_t writerOf(ValueId value) const;

  bool isSsa() const { return ssa_; }
  bool isReserved(Location location) const {
    return locations_.isUnit(location) && reserved_[location];
  }
  /// It holds nothing that anything has put there for the code to read.
  bool isGarbage(ValueId root) const;
  /// Something reads the location after the item, before anything writes it.
  bool isLiveAfter(std::uint32_t item, Location location) const;

private:
  class Decoder;
  class Renamer;

  void findRoots();

  const Locations &locations_;
  const Transfers &transfers_;
  Dominance blocks_;
  std::vector<Item> items_;
  std::vector<std::uint32_t> firstItems_;
  std::vector<std::uint32_t> places_;
  std::vector<Read> reads_;
  std::vector<Location> sources_;
  std::vector<ValueId> values_;
  std::vector<Node> nodes_;
  std::vector<ValueId> inputs_; ///< Locations, until the walk has passed their predecessor.
  std::vector<ValueId> roots_;
  std::vector<bool> reserved_;
  std::vector<bool> liveAtEntry_;
  /// By block: the meetings and given values that no instruction stands for.
  std::vector<std::vector<ValueId>> atStart_;
  bool ssa_;
};

} // namespace cglens::analysis::flow
