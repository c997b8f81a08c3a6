// Rows of text, one under another: a listing, or a source file.
#pragma once

#include "views/canvas/rows.h"
#include "views/step_place.h"
#include <map>

namespace cglens::views {

/// The row of the instruction, or else of the block.
std::optional<std::size_t> rowOf(const StepPlace &place, const Rows &rows);

class Sheet : public Picture {
public:
  explicit Sheet(Rows rows, std::optional<std::size_t> focus = std::nullopt);

  const Rows &rows() const { return rows_; }
  QRectF rowRect(std::size_t row) const;
  static double topOfRowAt(double y);
  /// Paints the rows between `left` and `right`, whatever their length.
  void paintRows(const PaintContext &context, double left, double right) const;

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  bool covers(const QRectF &rect) const override;
  QRectF inkIn(const QRectF &rect) const override;
  std::optional<QRectF> extentOf(const Thing &thing) const override;
  std::vector<QRectF> find(const QString &text) const override;
  void makeAllText() const override { rows_.makeAll(); }
  QString textIn(const std::optional<QRectF> &rect, const Highlight &highlight) const override;
  std::optional<QRectF> focus() const override;
  bool isDocument() const override { return true; }
  std::optional<Thing> landmarkIn(const QRectF &visible) const override;

protected:
  static std::size_t rowAt(double y);
  /// Where the rows end, while the picture is not scrolled.
  virtual double rowsRight() const { return width_; }
  double gutterWidth() const { return gutterWidth_; }
  /// For rows that stay put beside lanes: `most`, or more if a change would be cut off.
  double listingWidth(double most) const;
  /// A row that is painted between `left` and `right`.
  Hit hitInRows(QPointF point, double left, double right) const;
  /// Brings a lane clear of the listing and headings that stay put, whose corner is `pinned`. Any
  /// part of its height will do; if none shows, the view goes to `start`.
  static QPointF originToShowLane(const QRectF &lane, double start, QPointF pinned,
                                  const QRectF &visible);

private:
  QRectF inkOf(std::size_t row) const;
  QRectF textRect(std::size_t row, double left, double right, const QRectF &visible) const;
  void paintMargin(const PaintContext &context, const Row &row, const QRectF &rect) const;

  Rows rows_;
  std::optional<std::size_t> focus_;
  double gutterWidth_ = 0;
  double loopsWidth_ = 0;
  double width_ = 0;
};

} // namespace cglens::views
