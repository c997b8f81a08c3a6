// A listing that stays at the left, with live ranges packed into narrow lanes beside it.
#pragma once

#include "views/canvas/glyph.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

/// An unbroken line down some rows. An end that has no glyph reaches the edge of its row.
struct Stroke {
  std::size_t firstRow = 0;
  std::size_t lastRow = 0;
  std::vector<std::pair<std::size_t, Glyph>> glyphs;
  bool lost = false; ///< It is what the range was before the step.
};

/// All the strokes of one value. They share a column, and leave it to others between them.
struct Track {
  Thing thing;
  QString label;
  QString home;
  QString tooltip;
  QColor Theme::*colour = &Theme::blue;
  bool computed = false;
  bool subject = false; ///< The step is about it.
  std::vector<Stroke> strokes;
  std::size_t column = 0;
  QString variable;
};

/// The first and last row of each stretch that it covers, in order.
std::vector<std::pair<std::size_t, std::size_t>> rowsOf(const Track &track);

class RangeLanes : public Sheet {
public:
  RangeLanes(Rows rows, std::optional<std::size_t> focus, std::vector<Track> tracks);

  const std::vector<Track> &tracks() const { return tracks_; }

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  /// Its row, and the lane of the register that the step is about.
  std::optional<QRectF> focus() const override;
  std::optional<QPointF> originToShow(const Thing &thing, const QRectF &visible) const override;

protected:
  double rowsRight() const override { return listingWidth_; }

private:
  void paintStroke(const PaintContext &context, const Track &track, const Stroke &stroke,
                   double left) const;

  std::vector<Track> tracks_;
  std::vector<std::pair<std::size_t, QRectF>> places_; ///< A track, and one of its stretches.
  double listingWidth_;
  double right_;
};

} // namespace cglens::views
