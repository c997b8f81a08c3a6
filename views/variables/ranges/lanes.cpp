#include "views/variables/ranges/lanes.h"

#include <QFontMetricsF>

namespace cglens::views {
namespace {

constexpr double HeadingHeight = 50;
constexpr double WidestLane = 130;
constexpr double NarrowestLane = 58;
constexpr double Inset = 3;

void write(const PaintContext &context, QPointF at, double room, const QString &text,
           const QFont &face, const QColor &colour) {
  context.text(at, QFontMetricsF(face).elidedText(text, Qt::ElideRight, room), face, colour);
}

/// A heading rides down its lanes, to stay in view.
double headingTop(const QRectF &group, const QRectF &visible) {
  return std::clamp(visible.top(), group.top() - HeadingHeight, group.bottom() - HeadingHeight);
}

Thing thingOf(const Lane &lane, const Bar &bar) {
  const auto *variable = std::get_if<trace::VariableId>(&lane.thing);
  return variable != nullptr && bar.opener ? RangeId{*variable, bar.opener} : lane.thing;
}

void paintGap(const PaintContext &context, const Bar &bar, const QRectF &rect) {
  const Theme &theme = context.theme;
  if (bar.style == Bar::Style::Unassigned)
    return context.box(rect, 4, Qt::NoBrush, QPen(theme.border, 1, Qt::DotLine));
  context.box(rect, 4, theme.tint(theme.red, 0.07F), QPen(theme.tint(theme.red, 0.45F), 1));
  // Hatched at one edge, so that it stands out without colour too.
  constexpr double Pitch = 6;
  context.painter.setPen(QPen(theme.red, 1));
  const double first = std::max(0.0, std::floor((context.visible.top() - rect.top()) / Pitch));
  for (auto line = static_cast<int>(first);
       rect.top() + (line + 1) * Pitch + 2 <
       std::min(rect.bottom(), context.visible.bottom() + Pitch);
       ++line)
    context.painter.drawLine(QPointF(rect.right() - 9, rect.top() + (line + 1) * Pitch + 2),
                             QPointF(rect.right() - 3, rect.top() + line * Pitch + 2));
}

void paintBar(const PaintContext &context, const Bar &bar, const QRectF &rect, bool selected) {
  const Theme &theme = context.theme;
  const QColor colour = theme.*bar.colour;
  const bool gap = bar.style == Bar::Style::Gap || bar.style == Bar::Style::Unassigned;
  if (bar.style != Bar::Style::Unassigned)
    context.shows(bar.colour);
  if (gap)
    paintGap(context, bar, rect);
  else
    context.box(rect, 4, theme.tint(colour, bar.style == Bar::Style::Known ? 0.16F : 0.09F),
                QPen(selected ? theme.accent : colour, selected ? 2 : 1,
                     bar.style == Bar::Style::Known ? Qt::SolidLine : Qt::DashLine));

  const double lastLine = rect.bottom() - 4;
  const double top = std::clamp(context.visible.top() + HeadingHeight + 2, rect.top(),
                                std::max(rect.top(), lastLine - 3 * font::LineHeight));
  const double room = rect.width() - 2 * Inset;
  QPointF pen(rect.left() + Inset + 1, top + 12);
  write(context, pen, room, (bar.wrong ? "≠ " : "") + bar.label,
        gap ? font::label() : font::boldLabel(), gap ? colour : theme.text);
  const double used = font::widthOf(bar.label, font::boldLabel()) + Inset;
  pen +=
      used + font::widthOf(bar.detail, font::label()) <= room ? QPointF(used, 0) : QPointF(0, 15);
  if (pen.y() <= lastLine + 1 && !bar.detail.isEmpty() &&
      font::widthOf(bar.detail, font::label()) <= room)
    write(context, pen, room, bar.detail, font::label(), theme.text);
  if (pen.y() + 13 <= lastLine && !bar.ending.isEmpty()) {
    QFont face = font::label();
    face.setUnderline(bar.cause.has_value());
    write(context, {rect.left() + Inset, lastLine}, room, bar.ending, face, colour);
  }
}

} // namespace

Lanes::Lanes(Rows rows, std::optional<std::size_t> focus, std::vector<LaneGroup> groups)
    : Sheet(std::move(rows), focus), groups_(std::move(groups)),
      listingWidth_(listingWidth(groups_.size() == 1 && groups_[0].lanes.size() <= 2 ? 520 : 330)) {
  constexpr double Room = 720;
  std::vector<double> freeFrom;
  std::vector<std::ptrdiff_t> columns;
  std::ptrdiff_t used = 0;
  for (const LaneGroup &group : groups_) {
    const auto width = std::ssize(group.lanes);
    freeFrom.resize(static_cast<std::size_t>(used + width), -HeadingHeight);
    const auto first =
        std::search_n(freeFrom.begin(), freeFrom.end(), width,
                      rowRect(group.firstRow).top() - HeadingHeight, std::less_equal());
    std::fill_n(first, width, rowRect(group.lastRow).bottom() + Inset);
    used = std::max(used, columns.emplace_back(first - freeFrom.begin()) + width);
  }
  laneWidth_ = std::floor(std::clamp(Room / static_cast<double>(std::max<std::ptrdiff_t>(used, 1)),
                                     NarrowestLane, WidestLane));
  right_ = listingWidth_ + static_cast<double>(used) * laneWidth_;
  for (std::size_t index = 0; const LaneGroup &group : groups_) {
    const double top = rowRect(group.firstRow).top();
    places_.emplace_back(listingWidth_ + static_cast<double>(columns[index++]) * laneWidth_, top,
                         static_cast<double>(group.lanes.size()) * laneWidth_,
                         rowRect(group.lastRow).bottom() - top);
  }
  // Those that are likely to be in sight are made here, and not by the thread that paints.
  constexpr double Likely = 800;
  const QRectF near(listingWidth_, rowRect(focus.value_or(0)).top() - Likely / 2, Likely, Likely);
  for (std::size_t group = 0; group < groups_.size(); ++group)
    for (std::size_t lane = 0; lane < groups_[group].lanes.size(); ++lane)
      if (laneRect(group, lane).intersects(near))
        barsOf(groups_[group].lanes[lane]);
}

const std::vector<Bar> &Lanes::barsOf(const Lane &lane) const {
  const std::scoped_lock lock(mutex_);
  if (lane.fill)
    lane.bars = std::exchange(lane.fill, nullptr)();
  return lane.bars;
}

QRectF Lanes::bounds() const {
  return {0, -HeadingHeight, right_ + Inset, Sheet::bounds().height() + HeadingHeight};
}

QRectF Lanes::laneRect(std::size_t group, std::size_t lane) const {
  return {places_[group].topLeft() + QPointF(static_cast<double>(lane) * laneWidth_, 0),
          QSizeF(laneWidth_, places_[group].height())};
}

QRectF Lanes::barRect(const QRectF &lane, const Bar &bar) const {
  return {QPointF(lane.left() + Inset, rowRect(bar.firstRow).top() + 1),
          QPointF(lane.right() - Inset, rowRect(bar.lastRow).bottom() - 1)};
}

void Lanes::paintGroup(const PaintContext &context, std::size_t index) const {
  const Theme &theme = context.theme;
  const LaneGroup &group = groups_[index];
  // A lane that is partly under the listing is left out, which needs no clipping in an export.
  std::vector<std::size_t> shown;
  for (std::size_t lane = 0; lane < group.lanes.size(); ++lane)
    if (const double left = laneRect(index, lane).left();
        left + Inset >= context.visible.left() + listingWidth_ && left < context.visible.right())
      shown.push_back(lane);
  if (shown.empty())
    return;
  for (const std::size_t lane : shown)
    for (const Bar &bar : barsOf(group.lanes[lane]))
      if (const QRectF rect = barRect(laneRect(index, lane), bar); rect.intersects(context.visible))
        paintBar(context, bar, rect, context.isHighlighted(group.lanes[lane].thing));

  const double top = headingTop(places_[index], context.visible);
  const QRectF heading(QPointF(laneRect(index, shown.front()).left() + 2, top),
                       QPointF(laneRect(index, shown.back()).right() - 2, top + HeadingHeight));
  context.painter.fillRect(heading, theme.surface);
  context.box(heading.adjusted(0, 2, 0, -HeadingHeight + 18), 4,
              group.inlined ? theme.tint(theme.pink) : theme.band);
  write(context, heading.topLeft() + QPointF(Inset + 2, 14), heading.width() - 2 * Inset,
        group.label, font::label(), group.inlined ? theme.pink : theme.dim);
  for (const std::size_t lane : shown) {
    const Lane &info = group.lanes[lane];
    const double left = laneRect(index, lane).left() + Inset + 1;
    write(context, {left, top + 32}, laneWidth_ - 2 * Inset, info.title, font::boldCode(),
          context.isHighlighted(info.thing) ? theme.accent : theme.text);
    write(context, {left, top + 45}, laneWidth_ - 2 * Inset,
          laneWidth_ < WidestLane ? info.subtitle.section(", ", -1) : info.subtitle, font::label(),
          theme.dim);
  }
}

void Lanes::paint(const PaintContext &context) const {
  const QRectF &view = context.visible;
  paintRows(context, view.left(), view.left() + listingWidth_);
  const double edge = view.left() + listingWidth_;
  context.painter.fillRect(QRectF(edge - 1, view.top(), 1, view.height()), context.theme.border);
  for (std::size_t row = rowAt(view.top()); row < std::min(rows().size(), rowAt(view.bottom()) + 1);
       ++row)
    if (rows()[row].heading || context.isHighlighted(rows()[row].line.thing))
      context.painter.fillRect(
          QRectF(edge, rowRect(row).top(), view.right() - edge, font::LineHeight),
          rows()[row].heading ? context.theme.band
                              : context.theme.tint(context.theme.accent, 0.1F));
  for (std::size_t index = 0; index < groups_.size(); ++index)
    if (places_[index].adjusted(0, -HeadingHeight, 0, 0).intersects(view))
      paintGroup(context, index);
}

Hit Lanes::hitAt(QPointF point, const QRectF &visible) const {
  if (point.x() < visible.left() + listingWidth_)
    return point.y() < 0 ? Hit() : hitInRows(point, visible.left(), visible.left() + listingWidth_);
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (!places_[group].adjusted(0, -HeadingHeight, -1, 0).contains(point))
      continue;
    const auto index = static_cast<std::size_t>((point.x() - places_[group].left()) / laneWidth_);
    const Lane &lane = groups_[group].lanes[index];
    for (const Bar &bar : barsOf(lane))
      if (const QRectF rect = barRect(laneRect(group, index), bar);
          rect.contains(point) && point.y() > headingTop(places_[group], visible) + HeadingHeight)
        return {bar.cause && bar.lastRow > bar.firstRow &&
                        point.y() > rect.bottom() - font::LineHeight
                    ? bar.cause
                    : thingOf(lane, bar),
                bar.tooltip};
    return {lane.thing, lane.title + "\n" + lane.subtitle + "\n" + groups_[group].label};
  }
  return {};
}

std::optional<QRectF> Lanes::rectOf(const Thing &thing) const {
  const auto *range = std::get_if<RangeId>(&thing);
  for (std::size_t group = 0; group < groups_.size() && range != nullptr; ++group)
    for (std::size_t index = 0; const Lane &lane : groups_[group].lanes) {
      const QRectF rect = laneRect(group, index++);
      if (lane.thing == Thing(range->variable))
        for (const Bar &bar : barsOf(lane))
          if (thingOf(lane, bar) == thing)
            return barRect(rect, bar);
    }
  for (std::size_t group = 0; group < groups_.size(); ++group)
    if (const auto lane = std::ranges::find(groups_[group].lanes, thing, &Lane::thing);
        lane != groups_[group].lanes.end()) {
      const QRectF rect =
          laneRect(group, static_cast<std::size_t>(lane - groups_[group].lanes.begin()));
      const auto bar = std::ranges::find_if(
          barsOf(*lane), [](const Bar &one) { return one.style != Bar::Style::Unassigned; });
      QRectF first = bar != barsOf(*lane).end() ? barRect(rect, *bar) : rect;
      first.setHeight(std::min(first.height(), font::LineHeight));
      return first;
    }
  return Sheet::rectOf(thing);
}

std::optional<QPointF> Lanes::originToShow(const Thing &thing, const QRectF &visible) const {
  for (std::size_t group = 0; group < groups_.size(); ++group)
    for (std::size_t lane = 0; lane < groups_[group].lanes.size(); ++lane)
      if (groups_[group].lanes[lane].thing == thing)
        return originToShowLane(laneRect(group, lane), rectOf(thing).value_or(QRectF()).top(),
                                {listingWidth_, HeadingHeight}, visible);
  return std::nullopt;
}

} // namespace cglens::views
