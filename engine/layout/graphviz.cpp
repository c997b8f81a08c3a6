#include "engine/layout/graphviz.h"

#include <gvc.h>

#include <memory>
#include <numbers>
#include <span>

namespace cglens::layout {
namespace {

constexpr double PointsPerInch = 72;

// Graphviz takes every string as char *, hence the copies.
void declare(Agraph_t *graph, int kind, std::string name, std::string value) {
  agattr(graph, kind, name.data(), value.data());
}

void setInches(Agnode_t *node, std::string name, double points) {
  agset(node, name.data(), std::to_string(points / PointsPerInch).data());
}

void declareStyle(Agraph_t *graph, Effort effort) {
  declare(graph, AGRAPH, "nodesep", "0.42");
  declare(graph, AGRAPH, "ranksep", "0.54");
  declare(graph, AGNODE, "shape", "box");
  declare(graph, AGNODE, "fixedsize", "true");
  declare(graph, AGNODE, "label", "");
  declare(graph, AGNODE, "width", "1");
  declare(graph, AGNODE, "height", "1");
  declare(graph, AGEDGE, "arrowsize", "0.8");
  if (effort == Effort::Full)
    return;
  declare(graph, AGRAPH, "mclimit", "0.1");
  declare(graph, AGRAPH, "nslimit", effort == Effort::Quick ? "1" : "0");
  if (effort == Effort::Coarse)
    declare(graph, AGRAPH, "splines", "line");
}

/// All but the first box are one step from it, so they make one ring. It is as high as it must be
/// for them to clear each other at its sides, and is stretched until they do at its top.
void declareRing(Agraph_t *graph, const Problem &problem) {
  constexpr double LeastRadius = 84;
  constexpr double LeastStretch = 2;
  Point room;
  for (const Point size : problem.sizes)
    room = {std::max(room.x, size.x + 4), std::max(room.y, size.y + 10)};
  const double share = 2 * std::numbers::pi / static_cast<double>(problem.sizes.size());
  const double radius = std::max({LeastRadius, 2.2 * room.y, room.y / share});
  declare(graph, AGRAPH, "root", "0");
  declare(graph, AGRAPH, "ranksep", std::to_string(radius / PointsPerInch));
  // The ratio is of the whole picture, with the boxes as they are.
  const double stretch = std::max(LeastStretch, room.x / (radius * share));
  declare(graph, AGRAPH, "ratio",
          std::to_string((2 * radius + room.y) / (2 * radius + room.x) / stretch));
  declare(graph, AGRAPH, "splines", "line");
  declare(graph, AGEDGE, "dir", "none");
}

std::vector<Agraph_t *> addClusters(Agraph_t *graph, const Problem &problem,
                                    const std::vector<Agnode_t *> &nodes) {
  std::vector<Agraph_t *> clusters;
  if (problem.effort == Effort::Coarse)
    return clusters;
  declare(graph, AGRAPH, "margin", "20");
  for (const Cluster &cluster : problem.clusters) {
    clusters.push_back(agsubg(cluster.parent ? clusters.at(*cluster.parent) : graph,
                              ("cluster" + std::to_string(clusters.size())).data(), 1));
    for (const std::uint32_t box : cluster.boxes)
      agsubnode(clusters.back(), nodes.at(box), 1);
  }
  return clusters;
}

Point flipped(pointf point) { return {point.x, -point.y}; }

/// Graphviz can lose an edge and still report success. Such an edge is drawn straight.
Curve curveOf(Agedge_t *edge) {
  if (ED_spl(edge) == nullptr || ED_spl(edge)->size == 0) {
    const pointf tail = ND_coord(agtail(edge));
    const pointf head = ND_coord(aghead(edge));
    const Point from{tail.x, ND_height(agtail(edge)) * PointsPerInch / 2 - tail.y};
    const Point tip{head.x, -head.y - ND_height(aghead(edge)) * PointsPerInch / 2};
    const Point end{tip.x, tip.y - 8};
    return {{from, from, end, end}, tip};
  }
  const bezier &spline = ED_spl(edge)->list[0];
  Curve curve;
  for (const pointf control : std::span(spline.list, static_cast<std::size_t>(spline.size)))
    curve.controls.push_back(flipped(control));
  curve.tip = spline.eflag != 0 ? flipped(spline.ep) : curve.controls.back();
  return curve;
}

} // namespace

Geometry solve(const Problem &problem) {
  static GVC_t *const Context = gvContext();
  const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agopen(nullptr, Agdirected, nullptr),
                                                            &agclose);
  declareStyle(graph.get(), problem.effort);
  declare(graph.get(), AGEDGE, "constraint", "true");
  if (problem.radial)
    declareRing(graph.get(), problem);
  std::vector<Agnode_t *> nodes;
  for (const Point size : problem.sizes) {
    nodes.push_back(agnode(graph.get(), std::to_string(nodes.size()).data(), 1));
    setInches(nodes.back(), "width", size.x);
    setInches(nodes.back(), "height", size.y);
  }
  const std::vector<Agraph_t *> clusters = addClusters(graph.get(), problem, nodes);
  std::vector<Agedge_t *> edges;
  edges.reserve(problem.arcs.size());
  for (const Arc arc : problem.arcs) {
    edges.push_back(agedge(graph.get(), nodes.at(arc.from), nodes.at(arc.to), nullptr, 1));
    if (!arc.ranks)
      agset(edges.back(), std::string("constraint").data(), std::string("false").data());
  }
  if (gvLayout(Context, graph.get(), problem.radial ? "twopi" : "dot") != 0)
    return {.error = "Graphviz could not lay the graph out"};

  Geometry geometry{.effort = problem.effort};
  for (Agnode_t *node : nodes)
    geometry.centres.push_back(flipped(ND_coord(node)));
  for (Agedge_t *edge : edges)
    geometry.curves.push_back(curveOf(edge));
  for (Agraph_t *cluster : clusters) {
    const auto [low, high] = GD_bb(cluster);
    geometry.clusters.push_back({{low.x, -high.y}, {high.x, -low.y}});
  }
  gvFreeLayout(Context, graph.get());
  return geometry;
}

} // namespace cglens::layout
