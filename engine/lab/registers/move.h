// One step of colouring a graph, by hand or by an algorithm, and where a run of them leads.
#pragma once

#include "engine/lab/registers/colouring.h"

#include <span>

namespace cglens::lab {

struct Move {
  enum class Kind : std::uint8_t {
    Simplify, ///< It goes on the stack, and is sure of a colour.
    Risk,     ///< It goes on the stack, and may find none.
    Assign,
    Spill,
    Displace, ///< It is spilled to make way for `other`.
    Clear
  };
  Kind kind = Kind::Assign;
  std::size_t range = 0;
  Colour colour = 0;
  std::size_t degree = 0; ///< Its neighbours that are not yet on the stack.
  std::size_t other = 0;
  std::vector<std::size_t> expired; ///< In linear scan, those that have just ended.
};

struct Progress {
  Colouring colouring;
  std::vector<std::size_t> stack; ///< The top last.

  /// An assignment that clashes changes nothing.
  std::optional<Clash> apply(const Move &move);
};

Progress progressAfter(std::span<const Move> moves, const InterferenceGraph &graph, Rules rules);

} // namespace cglens::lab
