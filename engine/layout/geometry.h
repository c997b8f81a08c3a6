// A layout problem and its answer: box sizes and edges in, positions and curves out.
//
// No text goes in, so nothing from a user's file reaches Graphviz. Units are points, y downwards.
#pragma once

#include "engine/trace/fields.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cglens::layout {

struct Point {
  double x = 0;
  double y = 0;
  CGLENS_FIELDS(Point, x, y);
};

struct Arc {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool ranks = true; ///< It puts its head below its tail, if it can.
  CGLENS_FIELDS(Arc, from, to, ranks);
};

enum class Effort : std::uint8_t {
  Full,
  Quick,  ///< Fewer rounds against crossings and bends.
  Coarse, ///< Straight edges, which may run through boxes.
  Last = Coarse
};

/// Boxes that are kept together, in a rectangle that holds no others.
struct Cluster {
  std::vector<std::uint32_t> boxes;    ///< Not those of the clusters inside it.
  std::optional<std::uint32_t> parent; ///< An earlier one.
  CGLENS_FIELDS(Cluster, boxes, parent);
};

struct Rectangle {
  Point topLeft;
  Point bottomRight;
  CGLENS_FIELDS(Rectangle, topLeft, bottomRight);
};

struct Problem {
  std::vector<Point> sizes;
  std::vector<Arc> arcs;
  Effort effort = Effort::Full;
  std::vector<Cluster> clusters;
  bool radial = false; ///< The first box is in the middle, and the arcs are straight and plain.
  CGLENS_FIELDS(Problem, sizes, arcs, effort, clusters, radial);
};

/// A cubic Bézier spline, which stops short of the arrow's tip.
struct Curve {
  std::vector<Point> controls;
  Point tip;
  CGLENS_FIELDS(Curve, controls, tip);
};

struct Geometry {
  std::vector<Point> centres;
  std::vector<Curve> curves; ///< One for every arc.
  Effort effort = Effort::Full;
  std::string error; ///< If set, there is nothing else.
  /// One for every cluster, or none at all in a coarse layout.
  std::vector<Rectangle> clusters;
  CGLENS_FIELDS(Geometry, centres, curves, effort, error, clusters);
};

/// The most effort that a graph of this size can be given without a wait.
Effort affordableEffort(const Problem &problem);

std::string encode(const Problem &problem);
std::string encode(const Geometry &geometry);
/// Each throws a std::exception on malformed bytes.
Problem decodeProblem(std::string_view bytes);
Geometry decodeGeometry(std::string_view bytes);

} // namespace cglens::layout
