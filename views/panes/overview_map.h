// A small copy of the graph that a canvas shows, in its corner, with a frame round what is in view.
//
// A large graph is cut down to a neighbourhood. The ruler at the map's side then stands for all the
// function's blocks in their order, and marks those that are drawn. A click on either selects a
// block.
#pragma once

#include "views/canvas/canvas.h"
#include "views/canvas/graph_picture.h"
#include "views/session.h"

namespace cglens::views {

class OverviewMap : public QWidget {
  Q_OBJECT

public:
  struct Entry {
    Thing thing;
    std::optional<Thing> shadedBy;
    Mark mark = Mark::None;
  };

  OverviewMap(Session &session, Canvas &canvas);

  /// `whole` has every card, drawn or not. The map hides if there is no picture, or few cards.
  void setGraph(std::shared_ptr<const GraphPicture> picture, std::vector<Entry> whole);
  /// On the map if it is drawn, and else on the ruler.
  std::optional<QPointF> placeOf(const Thing &thing) const;

protected:
  void paintEvent(QPaintEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;

private:
  bool hasRuler() const { return whole_.size() > picture_->boxes().size(); }
  QRectF ruler() const;
  QPointF pointOnRuler(std::size_t index) const;
  void paintRuler(const PaintContext &context) const;
  void followCanvas();

  Session &session_;
  Canvas &canvas_;
  std::shared_ptr<const GraphPicture> picture_;
  std::vector<Entry> whole_;
  QTransform toMap_;
};

} // namespace cglens::views
