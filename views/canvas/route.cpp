#include "views/canvas/route.h"

#include "views/canvas/glyph.h"

namespace cglens::views {
namespace {

QPointF pointOf(layout::Point point) { return {point.x, point.y}; }

QPolygonF arrowHead(QPointF base, QPointF tip) {
  const QLineF axis(base, tip);
  if (axis.length() < 0.1)
    return {};
  const QLineF normal = axis.normalVector().unitVector();
  const QPointF side = QPointF(normal.dx(), normal.dy()) * 3.8;
  return QPolygonF({tip, base + side, base - side});
}

} // namespace

Route routeOf(const layout::Curve &curve) {
  Route route{QPainterPath(pointOf(curve.controls.at(0))), pointOf(curve.tip)};
  for (std::size_t at = 1; at + 2 < curve.controls.size(); at += 3)
    route.path.cubicTo(pointOf(curve.controls[at]), pointOf(curve.controls[at + 1]),
                       pointOf(curve.controls[at + 2]));
  return route;
}

Route between(const Route &from, const Route &to, double progress) {
  if (from.path == to.path)
    return to;
  constexpr int Pieces = 20;
  const auto mix = [&](QPointF one, QPointF other) { return one + (other - one) * progress; };
  QPolygonF points;
  for (int piece = 0; piece <= Pieces; ++piece) {
    const double along = static_cast<double>(piece) / Pieces;
    points << mix(from.path.pointAtPercent(along), to.path.pointAtPercent(along));
  }
  Route route{{}, mix(from.tip, to.tip)};
  route.path.addPolygon(points);
  return route;
}

void paintRoute(const PaintContext &context, const Link &link, const Route &route, bool selected) {
  QPen pen = penOf(link.style, context.theme);
  pen.setWidthF(pen.widthF() * std::max(1.0, 0.6 / context.scale));
  if (selected)
    context.painter.strokePath(
        route.path, QPen(context.theme.tint(context.theme.accent, 0.3F), pen.widthF() + 5));
  context.painter.strokePath(route.path, pen);
  context.painter.setPen(Qt::NoPen);
  context.painter.setBrush(pen.color());
  context.painter.drawPolygon(arrowHead(route.path.currentPosition(), route.tip));
  if (link.critical) {
    // Near the arrow, clear of the label at the other end.
    const double length = route.path.length();
    const double along = route.path.percentAtLength(std::max(length - 12, length * 0.8));
    paintGlyph(context, Glyph::Critical, route.path.pointAtPercent(along), context.theme.amber);
  }
}

void paintRouteLabel(const PaintContext &context, const Link &link, const Route &route) {
  context.box(route.label, 4, context.theme.canvas);
  context.text(route.label.topLeft() + QPointF(4, 11.5), link.label, font::label(),
               penOf(link.style, context.theme).color());
}

} // namespace cglens::views
