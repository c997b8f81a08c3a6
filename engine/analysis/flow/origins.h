// Where a value comes from and where it goes, through copies, PHIs, spills and reloads.
#pragma once

#include "engine/analysis/flow/change.h"
#include "engine/analysis/flow/value_graph.h"

namespace cglens::analysis::flow {

/// The definitions that can reach the values: results, given values, and garbage. With
/// `throughFrame` it also believes the memory operands of reloads from a frame that is laid out.
/// A leftover is one, and is followed too.
std::vector<ValueId> originsOf(const ValueGraph &graph, std::span<const ValueId> values,
                               bool throughFrame);

/// The same for many values of one graph, each of which profits from the earlier. A set is sorted.
class OriginSets {
public:
  OriginSets(const ValueGraph &graph, bool throughFrame)
      : graph_(graph), throughFrame_(throughFrame) {}

  const std::vector<ValueId> &of(ValueId value);
  std::vector<ValueId> of(std::span<const ValueId> values);

private:
  const ValueGraph &graph_;
  bool throughFrame_;
  std::unordered_map<ValueId, std::vector<ValueId>> known_;
  std::vector<ValueId> seenFor_; ///< By value: the root whose set was being made.
};

/// Each list is in the order of the graph's items.
struct Route {
  std::vector<ValueId> origins;        ///< One for each instruction, or other cause.
  std::vector<std::uint32_t> carriers; ///< The items that bring it from there.
};
Route routeTo(const ValueGraph &graph, std::span<const ValueId> values);
/// `first` is among the values, or leads to them, and its origins are put first.
Supply supplyOf(const ValueGraph &graph, std::span<const ValueId> values, ValueId first);

struct Reach {
  std::vector<std::uint32_t> carriers;
  std::vector<std::uint32_t> readers; ///< The items that do something with it.
};
Reach reachOf(const ValueGraph &graph, std::span<const ValueId> values);

} // namespace cglens::analysis::flow
