#include "views/canvas/note_layer.h"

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
template <class IsFree> QRectF placeAround(const QRectF &target, QRectF box, IsFree isFree) {
  constexpr int Rings = 60;
  constexpr std::array<QPointF, 8> Sides{
      {{1, 0}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {0, -1}, {0, 1}}};
  for (int ring = 1; ring <= Rings; ++ring)
    for (const QPointF side : Sides) {
      box.moveCenter(
          target.center() +
          QPointF(side.x() * ((target.width() + box.width()) / 2 + ring * NoteGap),
                  side.y() * ((target.height() + box.height()) / 2 + ring * NoteGap / 2)));
      if (isFree(box))
        return box;
    }
  return box;
}

} // namespace

NoteLayer::NoteLayer(const Picture &picture, const std::vector<Annotation> &annotations,
                     const QRectF &area) {
  const auto find = [&](const std::optional<Thing> &thing) {
    const auto rect = thing ? picture.rectOf(*thing) : std::nullopt;
    return rect && rect->intersects(area) ? std::optional(*rect & area) : std::nullopt;
  };
  std::multimap<double, std::pair<const Annotation *, QRectF>> texts; // From the top down.
  for (const Annotation &annotation : annotations) {
    std::optional<QRectF> target = find(annotation.on);
    const std::optional<QRectF> head = find(annotation.to);
    if (!target || head.has_value() != annotation.to.has_value())
      continue;
    if (head)
      target = addArrow(picture, *target, *head);
    else if (annotation.kind == Kind::Highlight && std::holds_alternative<EdgeId>(annotation.on))
      markedCurves_.push_back(picture.curveOf(annotation.on));
    else if (annotation.kind == Kind::Highlight)
      markedBoxes_.push_back(*target);
    if (!annotation.text.isEmpty())
      texts.emplace(target->top(), std::pair(&annotation, *target));
  }
  for (const auto &[top, text] : texts)
    addCallout(picture, *text.first, text.second);
  if (!bounds_.isNull())
    bounds_.adjust(-NotePadding, picture.isDocument() ? 0 : -NotePadding, NotePadding, NotePadding);
}

/// It bows out to the right, clear of the straight edges of a graph. Gives its middle.
QRectF NoteLayer::addArrow(const Picture &picture, const QRectF &from, const QRectF &to) {
  const auto sideOf = [&](const QRectF &rect) {
    return QPointF(rect.right() + 2, std::min(rect.center().y(), rect.top() + 14));
  };
  QPainterPath path(sideOf(from));
  if (picture.isDocument() || to.top() > from.bottom() || to.bottom() < from.top()) {
    const double out = std::max(from.right(), to.right()) + 30 +
                       std::min(40.0, std::abs(to.top() - from.top()) / 6);
    path.cubicTo({out, sideOf(from).y()}, {out, sideOf(to).y()}, sideOf(to));
  } else {
    const double over = std::min(from.top(), to.top()) - 44;
    path = QPainterPath({from.center().x(), from.top()});
    path.cubicTo({from.center().x(), over}, {to.center().x(), over},
                 {to.center().x(), to.top() - 2});
  }
  bounds_ |= arrows_.emplace_back(path).boundingRect();
  return {path.pointAtPercent(0.5), QSizeF(1, 1)};
}

void NoteLayer::addCallout(const Picture &picture, const Annotation &annotation,
                           const QRectF &target) {
  Callout callout{annotation.on, {}, {}, font::wrapped(annotation.text, face(), Measure)};
  double width = 0;
  for (const QString &line : callout.lines)
    width = std::max(width, font::widthOf(line, face()));
  QRectF box(0, 0, width + 2 * NotePadding,
             static_cast<double>(callout.lines.size()) * Leading + NotePadding);
  if (picture.isDocument()) {
    box.moveTopLeft(
        {std::max(picture.bounds().right() + (arrows_.empty() ? 0 : 50), target.right()) + NoteGap,
         std::max(target.top() - 3,
                  callouts_.empty() ? picture.bounds().top() : callouts_.back().box.bottom() + 4)});
  } else {
    box = placeAround(target, box, [&](const QRectF &place) {
      const QRectF room = place.adjusted(-6, -6, 6, 6);
      return !picture.covers(room) && std::ranges::none_of(callouts_, [&](const Callout &other) {
        return other.box.intersects(room);
      }) && std::ranges::none_of(arrows_, [&](const QPainterPath &arrow) {
        return arrow.intersects(room);
      });
    });
  }
  callout.box = box;
  callout.pin = nearestOn(target, {box.center().x(), picture.isDocument()
                                                         ? target.top() + font::LineHeight / 2
                                                         : box.center().y()});
  bounds_ |= box;
  callouts_.push_back(std::move(callout));
}

void NoteLayer::paint(const PaintContext &context) const {
  const Theme &theme = context.theme;
  QPainter &painter = context.painter;
  QColor marker(0xFF, 0xD0, 0x00, 56);
  for (const QRectF &box : markedBoxes_)
    context.box(box.adjusted(-1, -1, 1, 1), 5, marker, QPen(theme.amber, 2.6));
  marker.setAlpha(120);
  for (const QPainterPath &curve : markedCurves_) {
    QPainterPathStroker stroker;
    stroker.setWidth(10);
    painter.setPen(QPen(theme.amber, 1));
    painter.setBrush(marker);
    painter.drawPath(stroker.createStroke(curve).simplified());
  }
  for (const QPainterPath &arrow : arrows_) {
    const QPen pen(theme.pink, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    painter.strokePath(arrow, pen);
    // An open head, which no edge of a graph has.
    const double back = arrow.angleAtPercent(0.97) + 180;
    QPainterPath head(arrow.currentPosition() + QLineF::fromPolar(13, back - 30).p2());
    head.lineTo(arrow.currentPosition());
    head.lineTo(arrow.currentPosition() + QLineF::fromPolar(13, back + 30).p2());
    painter.strokePath(head, pen);
  }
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

Hit NoteLayer::hitAt(QPointF point) const {
  for (const Callout &callout : callouts_)
    if (callout.box.contains(point) || (callout.pin - point).manhattanLength() < 8)
      return {callout.thing, callout.lines.join(' ')};
  return {};
}

} // namespace cglens::views
