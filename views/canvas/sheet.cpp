#include "views/canvas/sheet.h"

namespace cglens::views {
namespace {

constexpr double Margin = 4;
/// A longer line is cut short, and shows whole in its tooltip.
constexpr qsizetype MaxColumns = 240;

} // namespace

Sheet::Sheet(std::vector<Row> rows, std::optional<std::size_t> focus)
    : rows_(std::move(rows)), focus_(focus) {
  qsizetype gutter = 0;
  qsizetype columns = 0;
  for (const Row &row : rows_) {
    gutter = std::max(gutter, row.gutter.size());
    columns = std::max(columns, std::min(row.line.text.size(), MaxColumns));
  }
  gutterWidth_ = gutter == 0 ? 0 : static_cast<double>(gutter + 1) * font::advance() + Margin;
  width_ = gutterWidth_ + SignWidth + static_cast<double>(columns + 1) * font::advance();
}

QRectF Sheet::bounds() const { return {0, 0, width_, rowRect(rows_.size()).top() + Margin}; }

QRectF Sheet::rowRect(std::size_t row) const {
  return {0, Margin + static_cast<double>(row) * font::LineHeight, width_, font::LineHeight};
}

std::size_t Sheet::rowAt(double y) const {
  return static_cast<std::size_t>(std::max(0.0, (y - Margin) / font::LineHeight));
}

void Sheet::paintRows(const PaintContext &context, double left, double right) const {
  const std::size_t end = std::min(rows_.size(), rowAt(context.visible.bottom()) + 1);
  for (std::size_t index = rowAt(context.visible.top()); index < end; ++index) {
    const Row &row = rows_[index];
    const QRectF rect(left, rowRect(index).top(), right - left, font::LineHeight);
    if (row.heading)
      context.painter.fillRect(rect, context.theme.band);
    if (!row.gutter.isEmpty())
      context.text(
          {left + gutterWidth_ - Margin - static_cast<double>(row.gutter.size()) * font::advance(),
           rect.top() + font::Baseline},
          row.gutter, font::code(), context.theme.dim);
    paintLine(context, row.line, rect.adjusted(gutterWidth_, 0, 0, 0));
  }
}

void Sheet::paint(const PaintContext &context) const {
  paintRows(context, 0, std::max(width_, context.visible.right()));
}

Hit Sheet::hitAt(QPointF point, const QRectF &) const {
  const std::size_t row = rowAt(point.y());
  return row < rows_.size() ? Hit{rows_[row].line.thing, tooltipOf(rows_[row].line)} : Hit{};
}

std::optional<QRectF> Sheet::rectOf(const Thing &thing) const {
  for (std::size_t row = 0; row < rows_.size(); ++row)
    if (rows_[row].line.thing == thing)
      return rowRect(row);
  return std::nullopt;
}

std::optional<QRectF> Sheet::extentOf(const Thing &thing) const {
  std::optional<QRectF> extent = rectOf(thing);
  if (extent && std::holds_alternative<trace::BlockId>(thing))
    for (std::size_t row = rowAt(extent->center().y()) + 1;
         row < rows_.size() && !rows_[row].heading; ++row)
      *extent |= rowRect(row);
  return extent;
}

QPointF Sheet::originToShowLane(const QRectF &lane, double start, QPointF pinned,
                                const QRectF &visible) {
  const bool beside = lane.top() < visible.bottom() && lane.bottom() > visible.top() + pinned.y();
  return {
      std::min(std::max(visible.left(), lane.right() - visible.width()), lane.left() - pinned.x()),
      beside ? visible.top() : start - pinned.y() - visible.height() / 4};
}

std::optional<QRectF> Sheet::focus() const {
  return focus_ ? std::optional(rowRect(*focus_)) : std::nullopt;
}

std::optional<Thing> Sheet::landmarkIn(const QRectF &visible) const {
  for (std::size_t row = rowAt(visible.top()); row < rows_.size() && visible.top() > Margin; ++row)
    if (rows_[row].line.thing)
      return rows_[row].line.thing;
  return std::nullopt;
}

} // namespace cglens::views
