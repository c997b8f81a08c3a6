// A graph of cards, laid out.
#pragma once

#include "engine/layout/geometry.h"
#include "views/canvas/graph.h"

#include <QPainterPath>

namespace cglens::views {

layout::Problem problemOf(const Graph &graph);

class GraphPicture : public Picture {
public:
  /// `geometry` is the answer to `problemOf(graph)`.
  GraphPicture(Graph graph, const layout::Geometry &geometry);

  const Graph &graph() const { return graph_; }

  QRectF bounds() const override { return bounds_; }
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::optional<QRectF> focus() const override;
  bool isDocument() const override { return false; }
  std::optional<Thing> landmarkIn(const QRectF &visible) const override;

private:
  struct Route {
    QPainterPath path;
    QPolygonF arrow;
    QRectF label;
  };

  QRectF placeLabel(const QPainterPath &path, const QString &label) const;
  void paintLink(const PaintContext &context, const Link &link, const Route &route) const;

  Graph graph_;
  std::vector<QRectF> boxes_;
  std::vector<Route> routes_;
  QRectF bounds_;
};

} // namespace cglens::views
