// Which instructions and blocks of a later state stand for which of an earlier one.
#pragma once

#include "engine/analysis/flow/shapes.h"
#include "engine/analysis/flow/value_graph.h"

namespace cglens::analysis::flow {

/// "Before" and "after" are the two graphs. An item or block is an index into its own.
class Correspondence {
public:
  /// What a new instruction was made from, as LLVM has told.
  struct Model {
    enum class Way : std::uint8_t { Cloned, Rematerialised, Folded };
    std::uint32_t item = None;
    Way way = Way::Cloned;
    std::uint32_t load = None; ///< The one that is folded in, if it is no reload.
  };

  /// `steps` lead from one graph to the other.
  Correspondence(const ValueGraph &earlier, const ValueGraph &later,
                 std::span<const trace::Step> steps);

  /// The same instruction in the other graph, or None.
  std::uint32_t formerOf(std::uint32_t item) const {
    return before.find(after.instruction(item).id);
  }
  std::uint32_t laterOf(std::uint32_t item) const {
    return after.find(before.instruction(item).id);
  }
  /// Null if it is not new, or nothing is known.
  const Model *modelOf(std::uint32_t item) const;
  /// The instructions that were the same as this one, in other blocks, and have been erased or are
  /// its model's: tails that are merged, or heads that are hoisted.
  std::vector<std::uint32_t> twinsOf(std::uint32_t item) const;
  bool isTwin(std::uint32_t former, std::uint32_t item) const;

  /// The instruction before that gave a value and is gone, or has become `item`; or else the
  /// nearest such copy on its way. None if they are all still there.
  std::uint32_t goneFrom(ValueId value, std::uint32_t item = None) const;

  /// The CFG differs by more than new blocks on its edges.
  bool isReshaped() const { return reshaped_; }
  /// For each predecessor of a block after, its place among the block's predecessors before. Empty
  /// if they do not match.
  std::vector<std::size_t> predecessorsOf(std::uint32_t block) const;

  Likeness likeness(std::uint32_t former, std::uint32_t item) const {
    return likenessOf(before.instruction(former), after.instruction(item), before.locations());
  }

  const ValueGraph &before;
  const ValueGraph &after;

private:
  void findModels(std::span<const trace::Step> steps);
  bool findReshaping() const;

  std::unordered_map<trace::InstructionId, Model> models_;
  std::unordered_multimap<std::string_view, std::uint32_t> erased_; ///< By opcode.
  bool reshaped_ = false;
};

} // namespace cglens::analysis::flow
