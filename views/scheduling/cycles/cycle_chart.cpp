#include "views/scheduling/cycles/cycle_chart.h"

#include "views/terms.h"
#include <QPainterPath>

namespace cglens::views {
namespace {

constexpr double HeadingHeight = 22;
constexpr double JoinWidth = 40;
constexpr double GaugeWidth = 36;

double topOf(std::size_t row) { return 2 + static_cast<double>(row) * font::LineHeight; }

QString spell(const trace::Pressure &pressure) {
  return QString::number(pressure.value) +
         (pressure.limit > 0 ? QString("/%1 ").arg(pressure.limit) : " ") + qt(pressure.set);
}

} // namespace

CycleChart::CycleChart(std::vector<ChartRow> rows, QStringList columns, QString formerTitle,
                       std::optional<std::size_t> focus)
    : rows_(std::move(rows)), columns_(std::move(columns)), formerTitle_(std::move(formerTitle)),
      focus_(focus) {
  qsizetype longest = 12;
  double end = 1;
  for (const ChartRow &row : rows_) {
    longest = std::clamp<qsizetype>(row.line.text.size(), longest, 22);
    end = std::max(end, static_cast<double>(row.column + row.latency));
    if (row.pressure) {
      peak_ = std::max(peak_, row.pressure->value);
      pressureWidth_ = std::max(
          pressureWidth_, GaugeWidth + 16 + font::widthOf(spell(*row.pressure), font::label()));
    }
  }
  labelWidth_ = SignWidth + static_cast<double>(longest + 1) * font::advance();
  gridLeft_ = 2 * labelWidth_ + JoinWidth + pressureWidth_ + 6;
  cycleWidth_ = std::clamp(300 / end, 6.0, 24.0);
  width_ = columnLeft(static_cast<double>(columns_.size()));
  for (const ChartRow &row : rows_)
    width_ =
        std::max(width_, columnLeft(static_cast<double>(
                             row.column + std::max<std::int64_t>(row.latency, -row.stall) + 1)) +
                             font::widthOf(row.resources, font::label()) + 16);
}

QRectF CycleChart::bounds() const {
  return {0, -HeadingHeight, width_, topOf(rows_.size()) + HeadingHeight + 4};
}

void CycleChart::paintOrder(const PaintContext &context, std::size_t index) const {
  const Theme &theme = context.theme;
  const ChartRow &row = rows_[index];
  const QRectF former(0, topOf(row.formerRow), labelWidth_, font::LineHeight);
  const QRectF now(labelWidth_ + JoinWidth, topOf(index), labelWidth_, font::LineHeight);
  if (former.intersects(context.visible))
    paintLine(context, {row.line.text, Tone::Faint, Mark::None, row.line.thing}, former);
  if (now.intersects(context.visible))
    paintLine(context, row.line, now);
  if (!(former | now).intersects(context.visible))
    return;
  const QPointF from(former.right(), former.center().y());
  const QPointF to(now.left(), now.center().y());
  QPainterPath join(from);
  join.cubicTo(from + QPointF(JoinWidth / 2, 0), to - QPointF(JoinWidth / 2, 0), to);
  const bool chief = row.line.mark == Mark::Picked || context.isHighlighted(row.line.thing);
  context.painter.strokePath(join, QPen(chief         ? theme.violet
                                        : row.decided ? theme.dim
                                                      : theme.border,
                                        chief ? 2 : 1, row.decided ? Qt::SolidLine : Qt::DotLine));
}

void CycleChart::paintBar(const PaintContext &context, std::size_t index) const {
  const Theme &theme = context.theme;
  const ChartRow &row = rows_[index];
  const double top = topOf(index);
  const auto column = static_cast<double>(row.column);
  if (row.pressure) {
    const QRectF gauge(gridLeft_ - pressureWidth_, top + 6, GaugeWidth, 6);
    const double share =
        std::min(1.0, static_cast<double>(row.pressure->value) /
                          (row.pressure->limit > 0 ? row.pressure->limit : peak_ + 1));
    context.box(gauge, 3, theme.band);
    context.box({gauge.topLeft(), QSizeF(GaugeWidth * share, 6)}, 3,
                share >= 1 ? theme.red : theme.teal);
    context.text({gauge.right() + 5, top + font::Baseline}, spell(*row.pressure), font::label(),
                 theme.dim);
  }
  const QColor colour = row.critical ? theme.amber : theme.blue;
  context.shows(row.critical ? &Theme::amber : &Theme::blue);
  const QRectF bar(columnLeft(column) + 0.5, top + 3, std::max(3.0, row.latency * cycleWidth_ - 1),
                   font::LineHeight - 6);
  context.box(bar, 2, row.decided ? theme.tint(colour, 0.3F) : theme.surface,
              QPen(row.decided ? colour : theme.tint(colour, 0.5F), row.critical ? 1.6 : 1,
                   row.decided ? Qt::SolidLine : Qt::DotLine));
  if (row.decided)
    context.box({bar.topLeft(), QSizeF(std::min(bar.width(), cycleWidth_ - 1), bar.height())}, 2,
                colour);
  if (row.stall != 0 && row.decided) {
    context.shows(LinkStyle::Removed);
    const double begin = row.stall > 0 ? column - static_cast<double>(row.stall) : column + 1;
    context.painter.setPen(QPen(theme.red, 2.5, Qt::DotLine, Qt::FlatCap));
    context.painter.drawLine(
        QPointF(columnLeft(begin) + 1, bar.center().y()),
        QPointF(columnLeft(begin + std::abs(static_cast<double>(row.stall))) - 1,
                bar.center().y()));
  }
  if (!row.resources.isEmpty())
    context.text({std::max(bar.right(),
                           columnLeft(column + 1 -
                                      static_cast<double>(std::min<std::int64_t>(row.stall, 0)))) +
                      6,
                  top + font::Baseline},
                 row.resources, font::label(), theme.dim);
}

void CycleChart::paintHeading(const PaintContext &context) const {
  const QRectF strip(context.visible.topLeft(), QSizeF(context.visible.width(), HeadingHeight));
  context.painter.fillRect(strip, context.theme.band);
  const auto title = [&](double x, const QString &text, const QFont &face) {
    context.text({x, strip.top() + 15}, text, face, context.theme.dim);
  };
  title(SignWidth, formerTitle_, font::boldLabel());
  title(labelWidth_ + JoinWidth + SignWidth, "Scheduled", font::boldLabel());
  if (pressureWidth_ > 0)
    title(gridLeft_ - pressureWidth_, "Pressure", font::boldLabel());
  double free = context.visible.left();
  for (qsizetype column = 0; column < columns_.size(); ++column)
    if (const double left = columnLeft(static_cast<double>(column)) + 2;
        left >= free && left < context.visible.right()) {
      title(left, columns_[column], font::label());
      free = left + font::widthOf(columns_[column], font::label()) + 4;
    }
}

void CycleChart::paint(const PaintContext &context) const {
  const QRectF &view = context.visible;
  for (qsizetype column = 0; column <= columns_.size(); ++column)
    if (const double left = columnLeft(static_cast<double>(column));
        left >= view.left() && left <= view.right())
      context.painter.fillRect(QRectF(left - 0.5, view.top(), 1, view.height()),
                               context.theme.band);
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    paintOrder(context, index);
    if (!rows_[index].concealed && topOf(index + 1) >= view.top() && topOf(index) <= view.bottom())
      paintBar(context, index);
  }
  paintHeading(context);
}

Hit CycleChart::hitAt(QPointF point, const QRectF &visible) const {
  const auto at = static_cast<std::size_t>(std::max(0.0, point.y() - 2) / font::LineHeight);
  if (point.y() < visible.top() + HeadingHeight || at >= rows_.size())
    return {};
  const ChartRow &row =
      point.x() < labelWidth_ ? *std::ranges::find(rows_, at, &ChartRow::formerRow) : rows_[at];
  const bool onName = point.x() < SignWidth + 2 * font::advance();
  return {row.line.thing, onName ? explainTermAt("SU", 0) : row.tooltip};
}

std::optional<QRectF> CycleChart::rectOf(const Thing &thing) const {
  for (std::size_t index = 0; index < rows_.size(); ++index)
    if (rows_[index].line.thing == thing)
      return QRectF(0, topOf(index), width_, font::LineHeight);
  return std::nullopt;
}

std::vector<QRectF> CycleChart::find(const QString &text) const {
  std::vector<QRectF> found;
  for (std::size_t index = 0; index < rows_.size(); ++index)
    if (rows_[index].line.text.contains(text, Qt::CaseInsensitive) ||
        rows_[index].resources.contains(text, Qt::CaseInsensitive))
      found.emplace_back(0, topOf(index), width_, font::LineHeight);
  return found;
}

std::optional<QRectF> CycleChart::focus() const {
  return focus_ ? std::optional(QRectF(0, topOf(*focus_), width_, font::LineHeight)) : std::nullopt;
}

} // namespace cglens::views
