#include "engine/lab/registers/move.h"

namespace cglens::lab {

std::optional<Clash> Progress::apply(const Move &move) {
  using Kind = Move::Kind;
  if (move.kind == Kind::Simplify || move.kind == Kind::Risk) {
    stack.push_back(move.range);
    return std::nullopt;
  }
  if (!stack.empty() && stack.back() == move.range)
    stack.pop_back();
  if (move.kind == Kind::Assign)
    return colouring.assign(move.range, move.colour);
  if (move.kind == Kind::Clear)
    colouring.clear(move.range);
  else
    colouring.spill(move.range);
  return std::nullopt;
}

Progress progressAfter(std::span<const Move> moves, const InterferenceGraph &graph, Rules rules) {
  Progress progress{{graph, rules}};
  for (const Move &move : moves)
    progress.apply(move);
  return progress;
}

} // namespace cglens::lab
