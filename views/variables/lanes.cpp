#include "views/variables/lanes.h"

namespace cglens::views {
namespace {

constexpr double HeadingHeight = 36;
constexpr double Inset = 6;

QString elided(const QString &text, const QFont &face, double width) {
  return QFontMetricsF(face).elidedText(text, Qt::ElideRight, width);
}

} // namespace

Lanes::Lanes(std::vector<Row> rows, std::vector<Lane> lanes)
    : Sheet(std::move(rows)), lanes_(std::move(lanes)),
      listingWidth_(std::min(Sheet::bounds().width(), lanes_.size() == 1 ? 520.0 : 400.0)),
      laneWidth_(lanes_.size() == 1 ? 190 : 148) {}

double Lanes::laneLeft(std::size_t lane) const {
  return listingWidth_ + static_cast<double>(lane) * laneWidth_;
}

QRectF Lanes::bounds() const {
  return {0, -HeadingHeight, laneLeft(lanes_.size()), Sheet::bounds().height() + HeadingHeight};
}

QRectF Lanes::barRect(std::size_t lane, const Bar &bar) const {
  return {QPointF(laneLeft(lane) + Inset, rowRect(bar.firstRow).top() + 1),
          QPointF(laneLeft(lane + 1) - Inset, rowRect(bar.lastRow).bottom() - 1)};
}

void Lanes::paintBar(const PaintContext &context, const Bar &bar, const QRectF &rect,
                     bool selected) const {
  const Theme &theme = context.theme;
  const QColor colour = theme.*bar.colour;
  context.box(rect, 4, theme.tint(colour, 0.16F),
              QPen(selected ? theme.accent : colour, selected ? 2 : 1));
  // The label rides down a long bar, to stay in view.
  const double lastLine = rect.bottom() - 4;
  const double top = std::clamp(context.visible.top() + HeadingHeight + 2, rect.top(),
                                std::max(rect.top(), lastLine - 3 * font::LineHeight));
  const double room = rect.width() - 2 * Inset;
  QPointF pen(rect.left() + Inset, top + 12);
  const QString label = elided(bar.label, font::boldLabel(), room);
  context.text(pen, label, font::boldLabel(), theme.text);
  const double used = font::widthOf(label, font::boldLabel()) + Inset;
  const bool sameLine = used + font::widthOf(bar.detail, font::label()) <= room;
  pen += sameLine ? QPointF(used, 0) : QPointF(0, 15);
  if (pen.y() <= lastLine + 1)
    context.text(pen, elided(bar.detail, font::label(), room), font::label(), theme.text);
  if (pen.y() + 13 <= lastLine)
    context.text({rect.left() + Inset, lastLine}, elided(bar.ending, font::label(), room),
                 font::label(), colour);
}

void Lanes::paintHeading(const PaintContext &context, std::size_t lane) const {
  const Lane &info = lanes_[lane];
  const QPointF corner(laneLeft(lane) + Inset, context.visible.top());
  const double room = laneWidth_ - 2 * Inset;
  context.text(corner + QPointF(0, 15), elided(info.title, font::boldCode(), room),
               font::boldCode(),
               context.isHighlighted(info.thing) ? context.theme.accent : context.theme.text);
  context.text(corner + QPointF(0, 29), elided(info.subtitle, font::label(), room), font::label(),
               context.theme.dim);
}

void Lanes::paint(const PaintContext &context) const {
  const Theme &theme = context.theme;
  const QRectF &view = context.visible;
  paintRows(context, view.left(), view.left() + listingWidth_);

  // A lane that is partly under the listing is left out, which needs no clipping in an export.
  std::vector<std::size_t> shown;
  for (std::size_t lane = 0; lane < lanes_.size() && laneLeft(lane) < view.right(); ++lane)
    if (laneLeft(lane) + Inset >= view.left() + listingWidth_)
      shown.push_back(lane);
  for (const std::size_t lane : shown) {
    context.painter.fillRect(QRectF(laneLeft(lane), view.top(), 1, view.height()), theme.band);
    for (const Bar &bar : lanes_[lane].bars)
      if (const QRectF rect = barRect(lane, bar); rect.intersects(view))
        paintBar(context, bar, rect, context.isHighlighted(lanes_[lane].thing));
  }
  context.painter.fillRect(QRectF(view.topLeft(), QSizeF(view.width(), HeadingHeight)),
                           theme.surface);
  context.painter.fillRect(QRectF(view.left(), view.top() + HeadingHeight, view.width(), 1),
                           theme.border);
  context.text(view.topLeft() + QPointF(10, 22), "Final code", font::boldLabel(), theme.dim);
  for (const std::size_t lane : shown)
    paintHeading(context, lane);
}

Hit Lanes::hitAt(QPointF point, const QRectF &visible) const {
  const bool inHeading = point.y() < visible.top() + HeadingHeight;
  if (point.x() < visible.left() + listingWidth_)
    return inHeading ? Hit() : Sheet::hitAt(point, visible);
  const auto index = static_cast<std::size_t>((point.x() - listingWidth_) / laneWidth_);
  if (index >= lanes_.size())
    return {};
  const Lane &lane = lanes_[index];
  for (const Bar &bar : lane.bars)
    if (!inHeading && barRect(index, bar).contains(point))
      return {lane.thing, bar.tooltip};
  return {lane.thing, lane.title + "\n" + lane.subtitle};
}

std::optional<QRectF> Lanes::rectOf(const Thing &thing) const {
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane)
    if (lanes_[lane].thing == thing)
      return barRect(lane, lanes_[lane].bars.empty() ? Bar() : lanes_[lane].bars.front());
  return Sheet::rectOf(thing);
}

} // namespace cglens::views
