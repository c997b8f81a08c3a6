// Rows of text, one under another: a listing, or a source file.
#pragma once

#include "views/canvas/line.h"

namespace cglens::views {

struct Row {
  Line line;
  QString gutter; ///< An offset or a line number.
  bool heading = false;
};

class Sheet : public Picture {
public:
  explicit Sheet(std::vector<Row> rows, std::optional<std::size_t> focus = std::nullopt);

  const std::vector<Row> &rows() const { return rows_; }
  QRectF rowRect(std::size_t row) const;
  /// Paints the rows between `left` and `right`, whatever their length.
  void paintRows(const PaintContext &context, double left, double right) const;

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::optional<QRectF> extentOf(const Thing &thing) const override;
  std::optional<QRectF> focus() const override;
  bool isDocument() const override { return true; }
  std::optional<Thing> landmarkIn(const QRectF &visible) const override;

protected:
  std::size_t rowAt(double y) const;
  /// Brings a lane clear of the listing and headings that stay put, whose corner is `pinned`. Any
  /// part of its height will do; if none shows, the view goes to `start`.
  static QPointF originToShowLane(const QRectF &lane, double start, QPointF pinned,
                                  const QRectF &visible);

private:
  std::vector<Row> rows_;
  std::optional<std::size_t> focus_;
  double gutterWidth_ = 0;
  double width_ = 0;
};

} // namespace cglens::views
