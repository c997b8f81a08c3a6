// A listing that stays at the left while lanes of ranges scroll beside it, under their names.
#pragma once

#include "views/canvas/sheet.h"

namespace cglens::views {

struct Bar {
  std::size_t firstRow = 0;
  std::size_t lastRow = 0;
  QColor Theme::*colour = &Theme::blue;
  QString label;
  QString detail;
  QString ending; ///< On the last row.
  QString tooltip;
};

struct Lane {
  Thing thing;
  QString title;
  QString subtitle;
  std::vector<Bar> bars;
};

class Lanes : public Sheet {
public:
  Lanes(std::vector<Row> rows, std::vector<Lane> lanes);

  const std::vector<Lane> &lanes() const { return lanes_; }

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;

private:
  double laneLeft(std::size_t lane) const;
  QRectF barRect(std::size_t lane, const Bar &bar) const;
  void paintBar(const PaintContext &context, const Bar &bar, const QRectF &rect,
                bool selected) const;
  void paintHeading(const PaintContext &context, std::size_t lane) const;

  std::vector<Lane> lanes_;
  double listingWidth_;
  double laneWidth_;
};

} // namespace cglens::views
