// Which registers and spill slots hold one value, at any place in the code.
//
// The value is followed along the CFG from where it is defined, through what the target calls a
// move, a spill or a reload. Where paths meet, it is in the places that all of them have it in.
#pragma once

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/variables/linear_code.h"

namespace cglens::analysis {

struct Holders {
  std::vector<trace::Operand> places; ///< Registers and frame indices, the oldest first.
  // Of an empty list, where that is known.
  Position clobber = Nowhere;     ///< What overwrote the last of them, on a path that leads here.
  std::optional<Value> clobbered; ///< Absent for a spill slot.
  std::optional<std::uint32_t> meeting; ///< Or the block whose predecessors had none in common.
};

class ValueHolders {
public:
  /// The value is in `place` just after `at`.
  struct Origin {
    Position at = 0;
    trace::Operand place;
  };

  /// A value has several origins if its DBG_PHI has been copied with its block.
  ValueHolders(const LinearCode &code, const FlowGraph &flow, std::vector<Origin> origins);

  Holders after(Position at) const;

private:
  const Holders &atStartOf(std::uint32_t wanted) const;
  void solve(std::uint32_t root) const;
  /// The instructions of the stretch, which lies within a block.
  void run(Holders &holders, Stretch stretch) const;
  void apply(Holders &holders, Position at) const;
  bool carries(const trace::Operand &source, const trace::Operand &holder) const;

  const LinearCode &code_;
  const FlowGraph &flow_;
  std::vector<Origin> origins_;               ///< In order.
  mutable std::optional<std::uint32_t> root_; ///< `starts_` has the blocks that it dominates.
  mutable std::unordered_map<std::uint32_t, std::optional<Holders>> starts_;
};

} // namespace cglens::analysis
