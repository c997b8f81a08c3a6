#include "views/variables/coverage/coverage_chart.h"

#include "engine/analysis/variables/coverage.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <ranges>

namespace cglens::views {
namespace {

constexpr QRectF Plot(96, 22, 640, 170);
constexpr double Width = 860;
constexpr double ListTop = Plot.bottom() + 100;
constexpr double RowHeight = 21;

double heightOf(double share) { return Plot.bottom() - share * Plot.height(); }

} // namespace

double CoverageChart::columnWidth() const {
  return Plot.width() / static_cast<double>(columns_.size());
}

double CoverageChart::middleOf(std::size_t column) const {
  return Plot.left() + (static_cast<double>(column) + 0.5) * columnWidth();
}

QPointF CoverageChart::placeOf(const Series &series, const Drop &drop) const {
  return {middleOf(drop.column), heightOf(series.shares[drop.column])};
}

const std::vector<Drop> &CoverageChart::listed() const {
  return (series_.front().drops.empty() ? series_.back() : series_.front()).drops;
}

QRectF CoverageChart::bounds() const {
  return {0, 0, Width, ListTop + static_cast<double>(listed().size() + 1) * RowHeight};
}

void CoverageChart::paintAxes(const PaintContext &context) const {
  const Theme &theme = context.theme;
  QPainter &painter = context.painter;
  painter.fillRect(
      QRectF(middleOf(current_) - columnWidth() / 2, Plot.top(), columnWidth(), Plot.height()),
      theme.tint(theme.accent));
  context.text({middleOf(current_) - font::widthOf("now", font::label()) / 2, Plot.top() - 6},
               "now", font::label(), theme.accent);
  for (int quarter = 0; quarter <= 4; ++quarter) {
    const QString label = QString::number(25 * quarter) + "%";
    painter.fillRect(QRectF(Plot.left(), heightOf(quarter / 4.0), Plot.width(), 1),
                     quarter == 0 ? theme.border : theme.band);
    context.text(
        {Plot.left() - 8 - font::widthOf(label, font::label()), heightOf(quarter / 4.0) + 4}, label,
        font::label(), theme.dim);
  }

  constexpr double Closest = 17;
  std::vector<double> named;
  for (const Series &series : series_)
    for (const Drop &drop : series.drops) {
      const double x = middleOf(drop.column);
      if (std::ranges::any_of(named, [&](double other) { return std::abs(other - x) < Closest; }))
        continue;
      named.push_back(x);
      const QString label =
          QFontMetricsF(font::label()).elidedText(columns_[drop.column].pass, Qt::ElideRight, 124);
      painter.fillRect(QRectF(x - 0.5, Plot.bottom(), 1, 5), theme.dim);
      painter.save();
      painter.translate(x + 2, Plot.bottom() + 14);
      painter.rotate(-38);
      context.text({-font::widthOf(label, font::label()), 0}, label, font::label(), theme.dim);
      painter.restore();
    }
}

void CoverageChart::paintSeries(const PaintContext &context, const Series &series,
                                bool above) const {
  const QColor colour = context.theme.*series.colour;
  QPainterPath line({middleOf(0), heightOf(series.shares.front())});
  for (std::size_t column = 1; column < columns_.size(); ++column) {
    line.lineTo(middleOf(column), heightOf(series.shares[column - 1]));
    line.lineTo(middleOf(column), heightOf(series.shares[column]));
  }
  line.lineTo(Plot.right(), heightOf(series.shares.back()));
  const bool chief = &series == series_.data();
  context.painter.strokePath(line,
                             QPen(colour, chief ? 2.4 : 1.4, chief ? Qt::SolidLine : Qt::DashLine,
                                  Qt::FlatCap, Qt::RoundJoin));
  for (const Drop &drop : series.drops) {
    context.painter.setPen(QPen(colour, 1.6));
    context.painter.setBrush(chief ? colour : context.theme.surface);
    context.painter.drawEllipse(placeOf(series, drop), 3.6, 3.6);
  }
  const QString label = qt(analysis::percent(series.shares.back())) + " " + series.name;
  context.text(
      {Plot.right() + 8, heightOf(series.shares.back()) + (series_.size() == 1 ? 4
                                                           : above             ? -2
                                                                               : 10)},
      QFontMetricsF(font::boldLabel()).elidedText(label, Qt::ElideRight, Width - Plot.right() - 10),
      font::boldLabel(), colour);
}

void CoverageChart::paintList(const PaintContext &context) const {
  double y = ListTop;
  if (listed().empty())
    context.text({20, y + 14}, "No pass lost any of it.", font::prose(12), context.theme.dim);
  for (const Drop &drop : listed()) {
    context.painter.fillRect(QRectF(14, y, Width - 28, 1), context.theme.band);
    context.text({62 - font::widthOf(drop.amount, font::boldLabel()), y + 15}, drop.amount,
                 font::boldLabel(), context.theme.text);
    context.text(
        {74, y + 15},
        QFontMetricsF(font::prose(12)).elidedText(columns_[drop.column].pass, Qt::ElideRight, 140),
        font::prose(12), context.theme.accent);
    context.text({220, y + 15},
                 QFontMetricsF(font::prose(12)).elidedText(drop.text, Qt::ElideRight, Width - 234),
                 font::prose(12), context.theme.text);
    y += RowHeight;
  }
}

void CoverageChart::paint(const PaintContext &context) const {
  paintAxes(context);
  const auto highest =
      std::ranges::max_element(series_, {}, [](const Series &one) { return one.shares.back(); });
  for (const Series &series : series_ | std::views::reverse)
    paintSeries(context, series, &series == &*highest);
  paintList(context);
}

std::vector<QRectF> CoverageChart::find(const QString &text) const {
  std::vector<QRectF> found;
  for (std::size_t column = 0; column < columns_.size(); ++column)
    if (columns_[column].pass.contains(text, Qt::CaseInsensitive))
      found.emplace_back(middleOf(column) - columnWidth() / 2, Plot.top(), columnWidth(),
                         Plot.height());
  for (std::size_t row = 0; row < listed().size(); ++row)
    if (const Drop &drop = listed()[row];
        (columns_[drop.column].pass + " " + drop.text).contains(text, Qt::CaseInsensitive))
      found.emplace_back(0, ListTop + static_cast<double>(row) * RowHeight, Width, RowHeight);
  return found;
}

Hit CoverageChart::hitAt(QPointF point, const QRectF &) const {
  const auto hit = [&](const Drop &drop) {
    return Hit{drop.variable,
               columns_[drop.column].pass + " loses " + drop.amount + "\n" + drop.text, drop.step};
  };
  if (const auto row = static_cast<std::size_t>(std::max(0.0, point.y() - ListTop) / RowHeight);
      point.y() >= ListTop)
    return row < listed().size() ? hit(listed()[row]) : Hit();
  if (point.x() < Plot.left() || point.x() >= Plot.right())
    return {};
  const auto column = static_cast<std::size_t>((point.x() - Plot.left()) / columnWidth());
  for (const Series &series : series_)
    if (const auto drop = std::ranges::find(series.drops, column, &Drop::column);
        drop != series.drops.end())
      return hit(*drop);
  return {{}, columns_[column].pass, columns_[column].step};
}

} // namespace cglens::views
