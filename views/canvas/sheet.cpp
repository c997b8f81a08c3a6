#include "views/canvas/sheet.h"

#include <numeric>

namespace cglens::views {
namespace {

constexpr double Margin = 4;
constexpr double LoopPitch = 4;
constexpr std::size_t DeepestLoop = 6;
/// A longer line is cut short, and shows whole in its tooltip.
constexpr qsizetype MaxRowColumns = 240;

double widthOfTag(const Row &row) {
  return row.tag.isEmpty() ? 0 : font::widthOf(row.tag, font::boldLabel()) + 12;
}

} // namespace

std::optional<std::size_t> rowOf(const StepPlace &place, const Rows &rows) {
  const std::optional<std::size_t> row = rows.find(place.instruction);
  return row ? row : rows.find(place.block);
}

Sheet::Sheet(Rows rows, std::optional<std::size_t> focus) : rows_(std::move(rows)), focus_(focus) {
  qsizetype gutter = 0;
  qsizetype columns = 0;
  std::size_t depth = 0;
  const qsizetype slack = rows_.size() > Rows::Few ? 12 : 0;
  for (const Row *row : rows_.measured()) {
    depth = std::max(depth, std::min(row->loopDepth, DeepestLoop));
    gutter = std::max(gutter, row->gutter.size());
    columns = std::max(columns, std::min(row->line.text.size() + slack +
                                             (row->tag.isEmpty() ? 0 : row->tag.size() + 2),
                                         MaxRowColumns));
  }
  gutterWidth_ = gutter == 0 ? 0 : static_cast<double>(gutter + 1) * font::advance() + Margin;
  loopsWidth_ = static_cast<double>(depth) * LoopPitch;
  width_ =
      gutterWidth_ + loopsWidth_ + SignWidth + static_cast<double>(columns + 1) * font::advance();
}

QRectF Sheet::bounds() const { return {0, 0, width_, rowRect(rows_.size()).top() + Margin}; }

QRectF Sheet::rowRect(std::size_t row) const {
  return {0, Margin + static_cast<double>(row) * font::LineHeight, width_, font::LineHeight};
}

double Sheet::topOfRowAt(double y) {
  return Margin + static_cast<double>(rowAt(y)) * font::LineHeight;
}

std::size_t Sheet::rowAt(double y) {
  return static_cast<std::size_t>(std::max(0.0, (y - Margin) / font::LineHeight));
}

double Sheet::listingWidth(double most) const {
  constexpr double Widest = 640; // Any more would leave no lane in sight.
  for (const Row *row : rows_.measured())
    most = std::max(most, std::min(Widest, gutterWidth_ + widthForChange(row->line)));
  return std::min(width_, most);
}

// A changed line is fitted to what is in sight, so that its change is.
QRectF Sheet::textRect(std::size_t row, double left, double right, const QRectF &visible) const {
  const double start = left + gutterWidth_ + loopsWidth_;
  const Line &line = rows_[row].line;
  if (!line.former.isEmpty() && visible.left() <= left)
    right = std::min(right, std::max(visible.right(), start + widthForChange(line)));
  return {start, rowRect(row).top(), right - start, font::LineHeight};
}

void Sheet::paintMargin(const PaintContext &context, const Row &row, const QRectF &rect) const {
  const Theme &theme = context.theme;
  if (row.wash != nullptr) {
    context.painter.fillRect(rect, theme.tint(theme.*row.wash, 0.09F));
    context.painter.fillRect(QRectF(rect.topLeft(), QSizeF(3, rect.height())),
                             theme.tint(theme.*row.wash, 0.6F));
  }
  if (row.heading) {
    context.painter.fillRect(rect, theme.band);
    context.painter.fillRect(QRectF(rect.topLeft(), QSizeF(rect.width(), 0.6)), theme.border);
  }
  if (!row.gutter.isEmpty())
    context.text({rect.left() + gutterWidth_ - Margin -
                      static_cast<double>(row.gutter.size()) * font::advance(),
                  rect.top() + font::Baseline},
                 row.gutter, font::code(), theme.dim);
  if (row.loopDepth > 0)
    context.shows(&Theme::teal);
  for (std::size_t depth = 0; depth < std::min(row.loopDepth, DeepestLoop); ++depth)
    context.painter.fillRect(
        QRectF(rect.left() + gutterWidth_ + static_cast<double>(depth) * LoopPitch + 1, rect.top(),
               2, rect.height()),
        theme.tint(theme.teal, 0.55F));
}

void Sheet::paintRows(const PaintContext &context, double left, double right) const {
  const std::size_t end = std::min(rows_.size(), rowAt(context.visible.bottom()) + 1);
  for (std::size_t index = rowAt(context.visible.top()); index < end; ++index) {
    const Row &row = rows_[index];
    const QRectF rect(left, rowRect(index).top(), right - left, font::LineHeight);
    paintMargin(context, row, rect);
    paintLine(context, row.line, textRect(index, left, right, context.visible));
    if (row.tag.isEmpty())
      continue;
    const QColor colour = context.theme.*row.tagColour;
    const QRectF pill(std::min(right, context.visible.right()) - widthOfTag(row) - Margin,
                      rect.top() + 2, widthOfTag(row), rect.height() - 4);
    context.box(pill, pill.height() / 2, context.theme.tint(colour, 0.18F));
    context.text({pill.left() + 6, rect.top() + font::Baseline}, row.tag, font::boldLabel(),
                 colour);
  }
}

void Sheet::paint(const PaintContext &context) const {
  paintRows(context, 0, std::max(width_, context.visible.right()));
}

Hit Sheet::hitInRows(QPointF point, double left, double right) const {
  const std::size_t row = rowAt(point.y());
  if (row >= rows_.size())
    return {};
  const Line &line = rows_[row].line;
  const QRectF rect = textRect(row, left, right, {left, 0, right - left, 0});
  return {line.thing, tooltipAt(line, rect, point.x()), {}, wordAt(line, rect, point.x())};
}

Hit Sheet::hitAt(QPointF point, const QRectF &visible) const {
  return hitInRows(point, 0, visible.left() > 0 ? width_ : visible.right());
}

std::vector<QRectF> Sheet::find(const QString &text) const {
  std::vector<QRectF> found;
  for (std::size_t row = 0; row < rows_.size(); ++row)
    if (rows_[row].line.text.contains(text, Qt::CaseInsensitive) ||
        rows_[row].tag.contains(text, Qt::CaseInsensitive))
      found.push_back(rowRect(row));
  return found;
}

QString Sheet::textIn(const std::optional<QRectF> &rect, const Highlight &highlight) const {
  std::vector<std::size_t> wanted;
  for (std::size_t index = 0; index < rows_.size(); ++index)
    if (const std::optional<Thing> &thing = rows_.outline(index).thing;
        rect ? index >= rowAt(rect->top()) && index <= rowAt(rect->bottom())
             : thing && highlight.contains(*thing))
      wanted.push_back(index);
  if (!rect && wanted.empty()) {
    wanted.resize(rows_.size());
    std::iota(wanted.begin(), wanted.end(), 0);
  }
  QString text;
  for (const std::size_t index : wanted)
    if (const Row &row = rows_[index]; row.line.mark != Mark::Removed && row.original != QString())
      text += row.original.value_or(row.line.text) + '\n';
  return text;
}

std::optional<QRectF> Sheet::rectOf(const Thing &thing) const {
  const std::optional<std::size_t> row = rows_.find(thing);
  return row ? std::optional(rowRect(*row)) : std::nullopt;
}

QRectF Sheet::inkOf(std::size_t row) const {
  QRectF rect = rowRect(row);
  const double text = gutterWidth_ + loopsWidth_ + SignWidth +
                      static_cast<double>(rows_[row].line.text.size()) * font::advance();
  rect.setRight(rows_[row].tag.isEmpty() ? std::min(text, rowsRight()) : rowsRight());
  return rect;
}

bool Sheet::covers(const QRectF &rect) const {
  for (std::size_t row = rowAt(rect.top()); row < rows_.size() && row <= rowAt(rect.bottom());
       ++row)
    if (inkOf(row).intersects(rect))
      return true;
  return false;
}

QRectF Sheet::inkIn(const QRectF &rect) const {
  const std::size_t row = rowAt(rect.center().y());
  return row < rows_.size() && rect.left() <= 0 ? inkOf(row) : rect;
}

std::optional<QRectF> Sheet::extentOf(const Thing &thing) const {
  std::optional<QRectF> extent = rectOf(thing);
  if (extent && std::holds_alternative<trace::BlockId>(thing))
    for (std::size_t row = rowAt(extent->center().y()) + 1;
         row < rows_.size() && !rows_.outline(row).heading; ++row)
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
    if (const std::optional<Thing> &thing = rows_.outline(row).thing)
      return thing;
  return std::nullopt;
}

} // namespace cglens::views
