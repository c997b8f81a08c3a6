// Coverage over the pipeline as falling lines, with the drops listed below.
#pragma once

#include "engine/replay/timeline.h"
#include "views/canvas/picture.h"

namespace cglens::views {

struct Drop {
  std::size_t column = 0;
  replay::StepIndex step = 0;
  trace::VariableId variable;
  QString amount;
  QString text;
};

struct Series {
  QString name;
  QColor Theme::*colour = &Theme::blue;
  std::vector<double> shares; ///< After each column's pass.
  std::vector<Drop> drops;
};

class CoverageChart : public Picture {
public:
  struct Column {
    QString pass;
    replay::StepIndex step = 0;
  };

  /// The drops of the first series are listed, or if it has none, those of the last.
  CoverageChart(std::vector<Column> columns, std::size_t current, std::vector<Series> series)
      : columns_(std::move(columns)), current_(current), series_(std::move(series)) {}

  const std::vector<Series> &series() const { return series_; }
  QPointF placeOf(const Series &series, const Drop &drop) const;

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &) const override { return std::nullopt; }
  std::vector<QRectF> find(const QString &text) const override;
  std::optional<QRectF> focus() const override { return std::nullopt; }
  bool isDocument() const override { return true; }
  std::optional<Thing> landmarkIn(const QRectF &) const override { return std::nullopt; }

private:
  const std::vector<Drop> &listed() const;
  double columnWidth() const;
  double middleOf(std::size_t column) const;
  void paintAxes(const PaintContext &context) const;
  void paintSeries(const PaintContext &context, const Series &series, bool above) const;
  void paintList(const PaintContext &context) const;

  std::vector<Column> columns_;
  std::size_t current_;
  std::vector<Series> series_;
};

} // namespace cglens::views
