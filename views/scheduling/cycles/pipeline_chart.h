// A modulo schedule: a row for each instruction, a cell for each iteration's issue of it, and the
// reservation table below.
#pragma once

#include "views/canvas/line.h"

namespace cglens::views {

struct PipelineRow {
  Line line;
  std::int64_t cycle = 0;
  std::uint32_t latency = 0;
  /// For one that found no place, `cycle` is the earliest that it could have had, and this the
  /// latest.
  std::optional<std::int64_t> latest;
};

class PipelineChart : public Picture {
public:
  /// With `overlapping`, it shows as many iterations as it takes to fill the kernel.
  PipelineChart(std::vector<PipelineRow> rows, std::vector<trace::Booking> table,
                std::uint32_t interval, bool overlapping);

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::vector<QRectF> find(const QString &text) const override;
  std::optional<QRectF> focus() const override;
  bool isDocument() const override { return true; }
  std::optional<Thing> landmarkIn(const QRectF &) const override { return std::nullopt; }

private:
  double leftOf(std::int64_t cycle) const;
  QRectF rowRect(std::size_t row) const;
  QRectF cellAt(std::int64_t cycle, std::size_t row) const;
  void paintStages(const PaintContext &context) const;
  void paintRow(const PaintContext &context, std::size_t row) const;
  void paintTable(const PaintContext &context) const;
  void paintHeading(const PaintContext &context) const;
  /// Those that are in sight.
  std::pair<std::int64_t, std::int64_t> cyclesIn(const QRectF &visible) const;

  std::vector<PipelineRow> rows_;
  std::vector<trace::Booking> table_;
  std::int64_t interval_;
  std::int64_t iterations_ = 1;
  std::int64_t first_ = 0; ///< The cycles that have a column,
  std::int64_t end_ = 0;   ///< up to this.
  double labelWidth_ = 0;
  double cycleWidth_ = 0;
};

} // namespace cglens::views
