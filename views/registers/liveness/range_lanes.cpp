#include "views/registers/liveness/range_lanes.h"

namespace cglens::views {
namespace {

constexpr double LaneWidth = 52;
constexpr double UsualListing = 360;
constexpr double Axis = 9; ///< From the left of a lane to its line.

bool hasGlyph(const Stroke &stroke, std::size_t row, std::initializer_list<Glyph> wanted) {
  return std::ranges::any_of(stroke.glyphs, [&](const auto &one) {
    return one.first == row && std::ranges::count(wanted, one.second) > 0;
  });
}

} // namespace

std::vector<std::pair<std::size_t, std::size_t>> rowsOf(const Track &track) {
  std::vector<std::pair<std::size_t, std::size_t>> all;
  all.reserve(track.strokes.size());
  for (const Stroke &stroke : track.strokes)
    all.emplace_back(stroke.firstRow, stroke.lastRow);
  std::ranges::sort(all);
  std::vector<std::pair<std::size_t, std::size_t>> merged;
  for (const auto &[first, last] : all)
    if (!merged.empty() && first <= merged.back().second)
      merged.back().second = std::max(merged.back().second, last);
    else
      merged.emplace_back(first, last);
  return merged;
}

RangeLanes::RangeLanes(Rows rows, std::optional<std::size_t> focus, std::vector<Track> tracks)
    : Sheet(std::move(rows), focus), tracks_(std::move(tracks)),
      listingWidth_(listingWidth(UsualListing)), right_(listingWidth_) {
  for (std::size_t index = 0; index < tracks_.size(); ++index) {
    const double left = listingWidth_ + 4 + static_cast<double>(tracks_[index].column) * LaneWidth;
    for (const auto &[first, last] : rowsOf(tracks_[index]))
      places_.emplace_back(index, QRectF(QPointF(left, rowRect(first).top()),
                                         QPointF(left + LaneWidth, rowRect(last).bottom())));
    right_ = std::max(right_, left + LaneWidth);
  }
}

std::optional<QRectF> RangeLanes::focus() const {
  std::optional<QRectF> rect = Sheet::focus();
  if (rect && !places_.empty() && tracks_[places_.front().first].subject)
    rect = QRectF(places_.front().second.left(), rect->top(), LaneWidth, rect->height());
  return rect;
}

QRectF RangeLanes::bounds() const { return {0, 0, right_ + 8, Sheet::bounds().height()}; }

void RangeLanes::paintStroke(const PaintContext &context, const Track &track, const Stroke &stroke,
                             double left) const {
  const Theme &theme = context.theme;
  const QColor colour = stroke.lost ? theme.red : theme.*track.colour;
  const QRectF first = rowRect(stroke.firstRow);
  const QRectF last = rowRect(stroke.lastRow);
  const bool ends = hasGlyph(stroke, stroke.lastRow, {Glyph::Kill, Glyph::DeadDef}) || stroke.lost;
  const QLineF line(left + Axis, first.center().y(), left + Axis,
                    ends ? last.center().y() : last.bottom());
  context.painter.setPen(QPen(colour, stroke.lost || track.computed ? 1.5 : 3,
                              stroke.lost ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
  context.painter.drawLine(line);
  context.shows(track.colour);
  context.shows(stroke.lost      ? LinkStyle::Removed
                : track.computed ? LinkStyle::Flow
                                 : LinkStyle::FallThrough);
  for (const auto &[row, glyph] : stroke.glyphs)
    if (const double y = rowRect(row).center().y();
        y > context.visible.top() - 8 && y < context.visible.bottom() + 8)
      paintGlyph(context, glyph, {left + Axis, y}, colour);
}

void RangeLanes::paint(const PaintContext &context) const {
  const Theme &theme = context.theme;
  const QRectF &view = context.visible;
  const double edge = view.left() + listingWidth_;
  const std::size_t end = std::min(rows().size(), rowAt(view.bottom()) + 1);
  for (std::size_t row = rowAt(view.top()); row < end; ++row) {
    const Line &line = rows()[row].line;
    const QRectF band(edge, rowRect(row).top(), view.right() - edge, font::LineHeight);
    if (context.isHighlighted(line.thing))
      context.painter.fillRect(band, theme.tint(theme.accent, 0.1F));
    else if (rows()[row].heading || line.mark != Mark::None)
      context.painter.fillRect(
          band, rows()[row].heading ? theme.band : theme.tint(colourOf(line.mark, theme), 0.07F));
  }
  paintRows(context, view.left(), edge);
  context.painter.fillRect(QRectF(edge, view.top(), 1, view.height()), theme.border);

  for (const auto &[index, place] : places_) {
    const Track &track = tracks_[index];
    // A lane that is partly under the listing is left out, which needs no clipping in an export.
    if (!place.intersects(view) || place.left() < edge)
      continue;
    const bool selected = context.isHighlighted(track.thing);
    if (selected || track.subject)
      context.box(place.adjusted(1, 0, -1, 0), 4,
                  theme.tint(selected ? theme.accent : theme.violet, 0.14F),
                  selected ? QPen(theme.accent, 1) : Qt::NoPen);
    for (const Stroke &stroke : track.strokes)
      if (const double y = rowRect(stroke.firstRow).center().y();
          y > place.top() && y < place.bottom())
        paintStroke(context, track, stroke, place.left());
    // The label rides down a long range, to stay in view.
    const double top = std::clamp(view.top(), place.top(), place.bottom() - font::LineHeight);
    const auto write = [&](const QString &text, double y, const QFont &face, const QColor &colour) {
      context.text({place.left() + Axis + 7, y + font::Baseline},
                   QFontMetricsF(face).elidedText(text, Qt::ElideRight, LaneWidth - Axis - 5), face,
                   colour);
    };
    write(track.label, top, font::boldLabel(), theme.text);
    double y = top + 14;
    for (const auto &[text, colour] :
         {std::pair{track.home, theme.*track.colour}, {track.variable, theme.violet}})
      if (!text.isEmpty() && y + 4 < place.bottom())
        write(text, std::exchange(y, y + 14), font::label(), colour);
  }
}

Hit RangeLanes::hitAt(QPointF point, const QRectF &visible) const {
  if (point.x() < visible.left() + listingWidth_)
    return hitInRows(point, visible.left(), visible.left() + listingWidth_);
  for (const auto &[index, place] : places_)
    if (place.contains(point))
      return {tracks_[index].thing, tracks_[index].tooltip};
  return {};
}

std::optional<QRectF> RangeLanes::rectOf(const Thing &thing) const {
  for (const auto &[index, place] : places_)
    if (tracks_[index].thing == thing)
      return place;
  return Sheet::rectOf(thing);
}

// A register may be live in several stretches. The one that takes the least scrolling will do.
std::optional<QPointF> RangeLanes::originToShow(const Thing &thing, const QRectF &visible) const {
  const auto distance = [&](QPointF origin) {
    return std::pair(std::abs(origin.y() - visible.top()), std::abs(origin.x() - visible.left()));
  };
  std::optional<QPointF> nearest;
  for (const auto &[index, place] : places_)
    if (tracks_[index].thing == thing)
      if (const QPointF origin = originToShowLane(place, place.top(), {listingWidth_, 0}, visible);
          !nearest || distance(origin) < distance(*nearest))
        nearest = origin;
  return nearest;
}

} // namespace cglens::views
