// Two orders of the same units, joined by lines, and a bar in time for each unit of the second.
#pragma once

#include "views/canvas/line.h"

namespace cglens::views {

struct ChartRow {
  Line line;
  std::size_t formerRow = 0;
  std::uint64_t column = 0;
  std::uint32_t latency = 0;
  std::int64_t stall =
      0; ///< Idle columns: before the bar if positive, after its start if negative.
  bool critical = false;
  bool decided = false; ///< The step has reached its pick.
  std::optional<trace::Pressure> pressure;
  QString resources;
  QString tooltip;
  bool concealed = false; ///< It has no bar, and its row says nothing of its place.
};

class CycleChart : public Picture {
public:
  /// `columns` names each cycle of the axis.
  CycleChart(std::vector<ChartRow> rows, QStringList columns, QString formerTitle,
             std::optional<std::size_t> focus);

  const std::vector<ChartRow> &rows() const { return rows_; }

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::vector<QRectF> find(const QString &text) const override;
  std::optional<QRectF> focus() const override;
  bool isDocument() const override { return true; }
  std::optional<Thing> landmarkIn(const QRectF &) const override { return std::nullopt; }

private:
  double columnLeft(double column) const { return gridLeft_ + column * cycleWidth_; }
  void paintOrder(const PaintContext &context, std::size_t index) const;
  void paintBar(const PaintContext &context, std::size_t index) const;
  void paintHeading(const PaintContext &context) const;

  std::vector<ChartRow> rows_;
  QStringList columns_;
  QString formerTitle_;
  std::optional<std::size_t> focus_;
  double labelWidth_ = 0;
  double pressureWidth_ = 0;
  std::uint32_t peak_ = 0; ///< Scales a pressure that has no limit.
  double gridLeft_ = 0;
  double cycleWidth_ = 0;
  double width_ = 0;
};

} // namespace cglens::views
