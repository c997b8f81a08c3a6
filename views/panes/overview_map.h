// A small map of a whole graph, in a corner of its canvas. It marks what the step touches and what
// is in view, and a click on it selects the nearest card.
//
// Its rows are the graph's ranks. It needs no layout, so it is there at once at any size.
#pragma once

#include "views/canvas/canvas.h"
#include "views/canvas/graph.h"
#include "views/session.h"

namespace cglens::views {

class OverviewMap : public QWidget {
  Q_OBJECT

public:
  OverviewMap(Session &session, Canvas &canvas);

  /// Hides the map, if the graph is null or small.
  void setGraph(const Graph *graph);
  std::optional<QPointF> placeOf(const Thing &thing) const;

protected:
  void paintEvent(QPaintEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;

private:
  struct Spot {
    Thing thing;
    std::optional<Thing> shadedBy;
    Mark mark = Mark::None;
    bool absent = false;
    QPointF place; ///< From 0 to 1 either way.
  };

  QPointF pointOf(const Spot &spot) const;
  void followCanvas();

  Session &session_;
  Canvas &canvas_;
  std::vector<Spot> spots_;
  std::vector<std::pair<std::size_t, std::size_t>> links_;
  std::size_t rows_ = 0;
};

} // namespace cglens::views
