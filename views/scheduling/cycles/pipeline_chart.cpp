#include "views/scheduling/cycles/pipeline_chart.h"

namespace cglens::views {
namespace {

constexpr double StagesHeight = 36;
constexpr std::int64_t MostIterations = 16;
constexpr std::int64_t MostCycles = 1 << 14;

/// Red and amber mean something else here.
QColor colourOf(std::int64_t iteration, const Theme &theme) {
  const std::array colours{theme.blue, theme.teal, theme.pink, theme.green, theme.violet};
  return colours.at(static_cast<std::size_t>(iteration) % colours.size());
}

void centre(const PaintContext &context, const QRectF &cell, const QString &text, const QFont &face,
            const QColor &colour) {
  if (const double width = font::widthOf(text, face); width <= cell.width() + 1)
    context.text({cell.center().x() - width / 2, cell.center().y() + 4}, text, face, colour);
}

} // namespace

PipelineChart::PipelineChart(std::vector<PipelineRow> rows, std::vector<trace::Booking> table,
                             std::uint32_t interval, bool overlapping)
    : rows_(std::move(rows)), table_(std::move(table)), interval_(interval) {
  qsizetype longest = 24;
  std::int64_t last = 0;
  for (const PipelineRow &row : rows_) {
    longest = std::clamp<qsizetype>(row.line.text.size(), longest, 40);
    first_ = std::min({first_, row.cycle, row.latest.value_or(0)});
    last = std::max({last, row.cycle, row.latest.value_or(0)});
  }
  const std::int64_t stages = last / interval_ + 1;
  iterations_ = overlapping ? std::min(stages, MostIterations) : 1;
  first_ = std::max(first_, -MostCycles);
  end_ = std::min((stages + iterations_ - 1) * interval_, MostCycles);
  labelWidth_ = SignWidth + static_cast<double>(longest + 1) * font::advance();
  cycleWidth_ = std::clamp(480 / static_cast<double>(end_ - first_), 13.0, 44.0);
}

double PipelineChart::leftOf(std::int64_t cycle) const {
  return labelWidth_ + static_cast<double>(cycle - first_) * cycleWidth_;
}

QRectF PipelineChart::rowRect(std::size_t row) const {
  return {0, 2 + static_cast<double>(row) * font::LineHeight, leftOf(end_) + 12, font::LineHeight};
}

QRectF PipelineChart::cellAt(std::int64_t cycle, std::size_t row) const {
  return {leftOf(cycle) + 1, rowRect(row).top() + 2, cycleWidth_ - 2, font::LineHeight - 4};
}

QRectF PipelineChart::bounds() const {
  const QRectF last = rowRect(rows_.size() + table_.size());
  return {0, -StagesHeight, last.width(), last.bottom() + StagesHeight + 4};
}

std::pair<std::int64_t, std::int64_t> PipelineChart::cyclesIn(const QRectF &visible) const {
  const auto cycleAt = [&](double x) {
    return first_ + static_cast<std::int64_t>((x - labelWidth_) / cycleWidth_);
  };
  return {std::max(first_, cycleAt(visible.left()) - 1),
          std::min(end_, cycleAt(visible.right()) + 1)};
}

void PipelineChart::paintStages(const PaintContext &context) const {
  const double bottom = rowRect(rows_.size()).top();
  if (iterations_ > 1)
    context.painter.fillRect(QRectF(QPointF(leftOf((iterations_ - 1) * interval_), 0),
                                    QPointF(leftOf(iterations_ * interval_), bottom)),
                             context.theme.tint(context.theme.violet, 0.09F));
  const auto [from, to] = cyclesIn(context.visible);
  for (std::int64_t cycle = from; cycle <= to; ++cycle)
    context.painter.fillRect(QRectF(leftOf(cycle) - 0.5, 0, 1, bottom),
                             cycle % interval_ == 0 ? context.theme.border : context.theme.band);
}

void PipelineChart::paintRow(const PaintContext &context, std::size_t index) const {
  const Theme &theme = context.theme;
  const PipelineRow &row = rows_[index];
  paintLine(context, row.line, {0, rowRect(index).top(), labelWidth_ - 4, font::LineHeight});
  if (row.latest) {
    const QRectF window = cellAt(row.cycle, index) | cellAt(*row.latest, index);
    context.box(window, 3, theme.tint(theme.red), QPen(theme.red, 1.2, Qt::DashLine));
    context.shows(&Theme::red);
    return centre(context, window, "×", font::boldLabel(), theme.red);
  }
  for (std::int64_t iteration = 0; iteration < iterations_; ++iteration) {
    const std::int64_t cycle = row.cycle + iteration * interval_;
    const QColor colour = colourOf(iteration, theme);
    const QRectF cell = cellAt(cycle, index);
    if (row.latency > 1)
      context.painter.fillRect(
          QRectF(QPointF(cell.left(), cell.center().y() - 1),
                 QPointF(leftOf(std::min(cycle + row.latency, end_)), cell.center().y() + 1)),
          theme.tint(colour, 0.55F));
  }
  for (std::int64_t iteration = 0; iteration < iterations_; ++iteration) {
    const QColor colour = colourOf(iteration, theme);
    const QRectF cell = cellAt(row.cycle + iteration * interval_, index);
    const bool free = row.line.tone == Tone::Faint;
    context.box(cell, 3, free ? theme.surface : colour,
                free ? QPen(colour, 1, Qt::DotLine) : QPen(Qt::NoPen));
    if (iterations_ > 1)
      centre(context, cell, QString::number(iteration), font::boldLabel(),
             free ? colour : theme.surface);
  }
}

// It lies under the kernel, where every stage is at work.
void PipelineChart::paintTable(const PaintContext &context) const {
  const Theme &theme = context.theme;
  if (table_.empty())
    return;
  const QRectF title = rowRect(rows_.size());
  context.painter.fillRect(
      QRectF(context.visible.left(), title.top(), context.visible.width(), title.height()),
      theme.band);
  context.text({SignWidth, title.top() + font::Baseline}, "Reservation table", font::boldLabel(),
               theme.dim);
  for (std::size_t index = 0; index < table_.size(); ++index) {
    const trace::Booking &booking = table_[index];
    const std::size_t row = rows_.size() + 1 + index;
    if (!rowRect(row).intersects(context.visible))
      continue;
    context.text(
        {SignWidth, rowRect(row).top() + font::Baseline},
        QString("%1 · %2 a cycle").arg(qt(booking.resource), QString::number(booking.capacity)),
        font::label(), theme.text);
    for (std::int64_t slot = 0; slot < std::min(std::ssize(booking.used), end_); ++slot) {
      const std::uint32_t used = booking.used[static_cast<std::size_t>(slot)];
      const QRectF cell = cellAt((iterations_ - 1) * interval_ + slot, row);
      const bool full = used >= booking.capacity;
      if (full && used > 0)
        context.shows(&Theme::amber);
      context.box(cell, 3,
                  used == 0 ? theme.band
                  : full    ? theme.amber
                            : theme.tint(theme.teal, 0.25F));
      if (used > 0)
        centre(context, cell, QString::number(used), font::boldLabel(),
               full ? theme.surface : theme.text);
    }
  }
}

void PipelineChart::paintHeading(const PaintContext &context) const {
  const Theme &theme = context.theme;
  const QRectF strip(context.visible.topLeft(), QSizeF(context.visible.width(), StagesHeight));
  context.painter.fillRect(strip, theme.band);
  context.text({SignWidth, strip.bottom() - 6}, "Cycle", font::boldLabel(), theme.dim);
  const auto title = [&](std::int64_t from, std::int64_t to, const QString &text,
                         const QColor &colour) {
    const QRectF span(QPointF(leftOf(from * interval_), strip.top() + 1),
                      QPointF(leftOf(std::min(to * interval_, end_)), strip.top() + 17));
    centre(context, span, text, font::boldLabel(), colour);
    context.painter.fillRect(QRectF(span.left() + 2, span.bottom(), span.width() - 4, 1), colour);
  };
  const auto [from, to] = cyclesIn(context.visible);
  if (iterations_ > 1) {
    title(0, iterations_ - 1, "Prologue", theme.dim);
    title(iterations_ - 1, iterations_, "Kernel", theme.violet);
    title(iterations_, end_ / interval_, "Epilogue", theme.dim);
  }
  for (std::int64_t stage = std::max<std::int64_t>(from / interval_, 0);
       iterations_ == 1 && stage * interval_ < to; ++stage)
    title(stage, stage + 1, QString("Stage %1").arg(stage), theme.dim);
  for (std::int64_t cycle = from; cycle < to; ++cycle)
    if (cycleWidth_ >= 18 || cycle % 2 == 0)
      centre(context, QRectF(leftOf(cycle) - 6, strip.top() + 18, cycleWidth_ + 12, 17),
             QString::number(cycle), font::label(), theme.dim);
}

void PipelineChart::paint(const PaintContext &context) const {
  context.shows(&Theme::blue);
  paintStages(context);
  for (std::size_t row = 0; row < rows_.size(); ++row)
    if (rowRect(row).intersects(context.visible))
      paintRow(context, row);
  paintTable(context);
  paintHeading(context);
}

Hit PipelineChart::hitAt(QPointF point, const QRectF &visible) const {
  const auto at = static_cast<std::size_t>(std::max(0.0, point.y() - 2) / font::LineHeight);
  if (point.y() < visible.top() + StagesHeight || at >= rows_.size())
    return {};
  const PipelineRow &row = rows_[at];
  return {row.line.thing, point.x() < labelWidth_ ? tooltipOf(row.line)
                          : row.latest
                              ? QString("No sooner than cycle %1, and no later than cycle %2")
                                    .arg(row.cycle)
                                    .arg(*row.latest)
                              : QString("Cycle %1, stage %2, latency %3")
                                    .arg(row.cycle)
                                    .arg(row.cycle / interval_)
                                    .arg(row.latency)};
}

std::optional<QRectF> PipelineChart::rectOf(const Thing &thing) const {
  for (std::size_t row = 0; row < rows_.size(); ++row)
    if (rows_[row].line.thing == thing)
      return rowRect(row);
  return std::nullopt;
}

std::vector<QRectF> PipelineChart::find(const QString &text) const {
  std::vector<QRectF> found;
  for (std::size_t row = 0; row < rows_.size() + table_.size(); ++row)
    if (const bool inTable = row >= rows_.size();
        (inTable ? qt(table_[row - rows_.size()].resource) : rows_[row].line.text)
            .contains(text, Qt::CaseInsensitive))
      found.push_back(rowRect(row + (inTable ? 1 : 0)));
  return found;
}

std::optional<QRectF> PipelineChart::focus() const {
  for (std::size_t row = 0; row < rows_.size(); ++row)
    if (rows_[row].latest)
      return rowRect(row);
  return std::nullopt;
}

} // namespace cglens::views
