#include "engine/lab/registers/chaitin_briggs.h"

namespace cglens::lab {

namespace {

struct Vertex {
  std::size_t registers = 0;
  std::size_t width = 1;    ///< The most colours that one of its registers takes.
  std::size_t exposure = 1; ///< The most of its registers that one colour is part of.
  std::size_t degree = 0;
  std::size_t crowd = 0; ///< The widths of its neighbours. Without wide registers, the degree.
  bool stacked = false;

  bool isSure() const { return crowd * exposure < registers; }
};

std::vector<Vertex> verticesOf(const Colouring &colouring) {
  const std::vector<Range> &ranges = colouring.graph().ranges;
  std::vector<Vertex> vertices(ranges.size());
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    Vertex &vertex = vertices[index];
    std::vector<std::size_t> counts(colouring.rules().registers);
    for (const Choice *choice : colouring.usableBy(index)) {
      ++vertex.registers;
      vertex.width = std::max(vertex.width, choice->colours.size());
      for (const Colour colour : choice->colours)
        vertex.exposure = std::max(vertex.exposure, ++counts[colour]);
    }
    vertex.degree = ranges[index].neighbours.size();
    for (const std::size_t other : ranges[index].neighbours)
      vertices[other].crowd += vertex.width;
  }
  return vertices;
}

Move nextToStack(const std::vector<Vertex> &vertices, const std::vector<Range> &ranges) {
  // One that can have no register at all will be spilled anyway, and so goes before the others.
  const auto price = [&](std::size_t index) {
    return std::tuple(vertices[index].registers > 0, ranges[index].tiny,
                      ranges[index].cost /
                          static_cast<double>(std::max<std::size_t>(vertices[index].degree, 1)));
  };
  std::size_t cheapest = SIZE_MAX;
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    if (vertices[index].stacked)
      continue;
    if (vertices[index].isSure())
      return {.kind = Move::Kind::Simplify, .range = index, .degree = vertices[index].degree};
    if (cheapest == SIZE_MAX || price(index) < price(cheapest))
      cheapest = index;
  }
  return {.kind = Move::Kind::Risk, .range = cheapest, .degree = vertices[cheapest].degree};
}

Move selectFor(std::size_t range, const Colouring &colouring) {
  for (const Choice *choice : colouring.usableBy(range))
    if (colouring.holdersOf(range, *choice).empty())
      return {Move::Kind::Assign, range, choice->colours.front()};
  return {Move::Kind::Spill, range};
}

} // namespace

std::vector<Move> chaitinBriggs(const InterferenceGraph &graph, Rules rules) {
  Progress progress{{graph, rules}};
  std::vector<Vertex> vertices = verticesOf(progress.colouring);
  std::vector<Move> moves;
  while (progress.stack.size() < vertices.size()) {
    const Move &move = moves.emplace_back(nextToStack(vertices, graph.ranges));
    progress.apply(move);
    vertices[move.range].stacked = true;
    for (const std::size_t other : graph.ranges[move.range].neighbours) {
      --vertices[other].degree;
      vertices[other].crowd -= vertices[move.range].width;
    }
  }
  while (!progress.stack.empty())
    progress.apply(moves.emplace_back(selectFor(progress.stack.back(), progress.colouring)));
  return moves;
}

} // namespace cglens::lab
