#include "views/canvas/note_layer.h"

#include "views/canvas/arrow.h"

#include <map>

namespace cglens::views {

namespace {

using Kind = trace::Note::Kind;

constexpr double Measure = 210;
constexpr double NotePadding = 8;
constexpr double Leading = 16;
constexpr double NoteGap = 22;

const QFont &face() {
  static const QFont Face = font::prose(12);
  return Face;
}

QPointF nearestOn(const QRectF &rect, QPointF point) {
  return {std::clamp(point.x(), rect.left(), rect.right()),
          std::clamp(point.y(), rect.top(), rect.bottom())};
}

/// Sideways first, and further out with each ring.
template <class IsFree>
std::optional<QRectF> placeAround(const QRectF &target, QRectF box, int rings, IsFree isFree) {
  constexpr std::array<QPointF, 8> Sides{
      {{1, 0}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {0, -1}, {0, 1}}};
  for (int ring = 1; ring <= rings; ++ring)
    for (const QPointF side : Sides) {
      box.moveCenter(
          target.center() +
          QPointF(side.x() * ((target.width() + box.width()) / 2 + ring * NoteGap),
                  side.y() * ((target.height() + box.height()) / 2 + ring * NoteGap / 2)));
      if (isFree(box))
        return box;
    }
  return std::nullopt;
}

} // namespace

NoteLayer::NoteLayer(const Picture &picture, const std::vector<Annotation> &annotations,
                     const QRectF &area) {
  const auto find = [&](const std::optional<Thing> &thing) {
    const auto rect = thing ? picture.rectOf(*thing) : std::nullopt;
    return rect && rect->intersects(area) ? std::optional(*rect & area) : std::nullopt;
  };
  // Those that were dragged come first, so that the others keep clear; then from the top down.
  std::multimap<std::pair<bool, double>, std::pair<std::size_t, QRectF>> texts;
  for (std::size_t index = 0; index < annotations.size(); ++index) {
    const Annotation &annotation = annotations[index];
    std::optional<QRectF> target = find(annotation.on);
    const std::optional<QRectF> head = find(annotation.to);
    if (!target || head.has_value() != annotation.to.has_value())
      continue;
    if (head) {
      const QPainterPath &arrow = arrows_.emplace_back(arrowBetween(*target, *head, picture));
      bounds_ |= arrow.boundingRect();
      target = {arrow.pointAtPercent(0.5), QSizeF(1, 1)};
    } else if (annotation.kind == Kind::Highlight) {
      addMarker(picture, annotation, *target);
    }
    if (!annotation.text.isEmpty())
      texts.emplace(std::pair(!annotation.offset, target->top()), std::pair(index, *target));
  }
  for (const auto &[order, text] : texts)
    addCallout(picture, annotations[text.first], text.first, text.second);
  if (!bounds_.isNull())
    bounds_.adjust(-NotePadding, picture.isDocument() ? 0 : -NotePadding, NotePadding, NotePadding);
}

void NoteLayer::addMarker(const Picture &picture, const Annotation &annotation,
                          const QRectF &target) {
  Marker marker{target, picture.curveOf(annotation.on), annotation.verdict};
  if (annotation.verdict && marker.curve.isEmpty()) {
    marker.box = picture.inkIn(target).adjusted(2, 0, 2, 0);
    const bool isLane = picture.isDocument() && marker.box.height() > 3 * font::LineHeight;
    marker.badge = isLane ? marker.box.bottomRight() - QPointF(14, 14)
                          : marker.box.topRight() + QPointF(6, picture.isDocument() ? 9 : 0);
  } else {
    marker.badge = target.center() - QPointF(20, 0); // Clear of the edge's label.
  }
  markers_.push_back(std::move(marker));
}

void NoteLayer::addCallout(const Picture &picture, const Annotation &annotation, std::size_t index,
                           const QRectF &target) {
  Callout callout{.thing = annotation.on,
                  .annotation = index,
                  .anchor = target.topLeft(),
                  .lines = font::wrapped(annotation.text, face(), Measure)};
  double width = 0;
  for (const QString &line : callout.lines)
    width = std::max(width, font::widthOf(line, face()));
  QRectF box(0, 0, width + 2 * NotePadding,
             static_cast<double>(callout.lines.size()) * Leading + NotePadding);
  const auto isClear = [&](const QRectF &room) {
    return std::ranges::none_of(callouts_,
                                [&](const Callout &other) { return other.box.intersects(room); }) &&
           std::ranges::none_of(arrows_,
                                [&](const QPainterPath &arrow) { return arrow.intersects(room); });
  };
  if (annotation.offset) {
    box.moveTopLeft(callout.anchor + *annotation.offset);
  } else if (picture.isDocument()) {
    double left = std::max(picture.bounds().right(), target.right());
    for (const QPainterPath &arrow : arrows_)
      left = std::max(left, arrow.boundingRect().right());
    box.moveTopLeft({left + NoteGap, std::max(target.top() - 3, picture.bounds().top())});
    while (!isClear(box.adjusted(0, -3, 0, 3)))
      box.translate(0, 2);
  } else {
    constexpr int Near = 6;
    constexpr int Far = 60;
    const auto isFree = [&](const QRectF &place) {
      const QRectF room = place.adjusted(-6, -6, 6, 6);
      return !picture.covers(room) && isClear(room);
    };
    // It lies on an edge only if there is no other place nearby.
    std::optional<QRectF> place = placeAround(target, box, Near, [&](const QRectF &one) {
      return isFree(one) && !picture.crosses(one.adjusted(-6, -6, 6, 6));
    });
    if (!place)
      place = placeAround(target, box, Far, isFree);
    box = place.value_or(box.translated(picture.bounds().right(), target.top()));
  }
  callout.box = box;
  callout.pin =
      nearestOn(picture.inkIn(target).adjusted(0, 0, picture.isDocument() ? 5 : 0, 0),
                {box.center().x(),
                 picture.isDocument() ? target.top() + font::LineHeight / 2 : box.center().y()});
  bounds_ |= box;
  callouts_.push_back(std::move(callout));
}

void NoteLayer::paintMarker(const PaintContext &context, const Marker &marker) {
  const Theme &theme = context.theme;
  const QColor colour = !marker.verdict ? theme.amber : *marker.verdict ? theme.green : theme.red;
  QColor wash = marker.verdict ? colour : QColor(0xFF, 0xD0, 0x00);
  wash.setAlpha(marker.verdict ? 30 : 56);
  const Qt::PenStyle dashes = marker.verdict == false ? Qt::DashLine : Qt::SolidLine;
  if (marker.curve.isEmpty()) {
    context.box(marker.box.adjusted(-1, -1, 1, 1), 5, wash, QPen(colour, 2.6, dashes));
  } else {
    QPainterPathStroker stroker;
    stroker.setWidth(10);
    wash.setAlpha(2 * wash.alpha());
    context.painter.setPen(QPen(colour, marker.verdict ? 1.6 : 1, dashes));
    context.painter.setBrush(wash);
    context.painter.drawPath(stroker.createStroke(marker.curve).simplified());
  }
  if (!marker.verdict)
    return;
  const QPointF badge = marker.badge;
  context.box({badge - QPointF(9, 9), QSizeF(18, 18)}, 9, colour);
  QPainterPath sign;
  sign.addPolygon(*marker.verdict
                      ? QPolygonF({{-4.5, 0.5}, {-1.5, 3.5}, {4.5, -3.5}})
                      : QPolygonF({{-3.5, -3.5}, {3.5, 3.5}, {0, 0}, {3.5, -3.5}, {-3.5, 3.5}}));
  context.painter.strokePath(sign.translated(badge),
                             QPen(theme.surface, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void NoteLayer::paint(const PaintContext &context) const {
  const Theme &theme = context.theme;
  QPainter &painter = context.painter;
  for (const Marker &marker : markers_)
    paintMarker(context, marker);
  for (const QPainterPath &arrow : arrows_)
    paintArrow(context, arrow);
  for (const Callout &callout : callouts_) {
    painter.setPen(QPen(theme.amber, 1.2));
    painter.drawLine(callout.pin, nearestOn(callout.box, callout.pin));
    painter.setBrush(theme.amber);
    painter.drawEllipse(callout.pin, 3, 3);
  }
  for (const Callout &callout : callouts_) {
    context.box(callout.box, 3, theme.tint(QColor(0xFF, 0xD0, 0x00), 0.2F), QPen(theme.amber, 1.2));
    QPointF pen = callout.box.topLeft() + QPointF(NotePadding, 0);
    for (const QString &line : callout.lines)
      context.text(pen += QPointF(0, Leading), line, face(), theme.text);
  }
}

std::optional<NoteLayer::Grip> NoteLayer::gripAt(QPointF point) const {
  for (auto callout = callouts_.rbegin(); callout != callouts_.rend(); ++callout)
    if (callout->box.contains(point))
      return Grip{callout->annotation, callout->box.topLeft() - callout->anchor};
  return std::nullopt;
}

Hit NoteLayer::hitAt(QPointF point) const {
  for (const Callout &callout : callouts_)
    if (callout.box.contains(point) || (callout.pin - point).manhattanLength() < 8)
      return {callout.thing, callout.lines.join(' ')};
  return {};
}

} // namespace cglens::views
