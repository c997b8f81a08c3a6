// A graph of cards, laid out.
#pragma once

#include "views/canvas/route.h"

namespace cglens::views {

layout::Problem problemOf(const Graph &graph);

class GraphPicture : public Picture {
public:
  /// `geometry` is the answer to `problemOf(graph)`.
  GraphPicture(Graph graph, const layout::Geometry &geometry);

  const Graph &graph() const { return graph_; }
  const std::vector<QRectF> &boxes() const { return boxes_; }
  const std::vector<Route> &routes() const { return routes_; }
  const std::vector<QRectF> &frames() const { return frames_; }
  const std::vector<QRectF> &marks() const { return marks_; }
  void paintFrames(const PaintContext &context) const;
  void paintLabels(const PaintContext &context) const;

  QRectF bounds() const override { return bounds_; }
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  QPainterPath curveOf(const Thing &thing) const override;
  bool covers(const QRectF &rect) const override;
  bool crosses(const QRectF &rect) const override;
  std::vector<QRectF> find(const QString &text) const override;
  std::optional<QRectF> focus() const override;
  bool isDocument() const override { return false; }
  std::optional<Thing> landmarkIn(const QRectF &visible) const override;
  std::unique_ptr<Motion> arriveFrom(const Picture &former) const override;

private:
  std::optional<Thing> thingOf(const Link &link) const;
  void paintFromAfar(const PaintContext &context) const;
  QRectF placeLabel(const QPainterPath &path, const QString &label) const;

  Graph graph_;
  std::vector<QRectF> boxes_;
  std::vector<Route> routes_;
  std::vector<QRectF> frames_;
  std::vector<QRectF> marks_; ///< Arrowheads, diamonds and the titles of frames.
  QRectF bounds_;
};

} // namespace cglens::views
