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

/// The ends of so many pieces of equal length. QPainterPath measures itself anew for each point.
QPolygonF sampled(const QPainterPath &path, int pieces) {
  const QPolygonF flat = path.toSubpathPolygons().value(
      0, QPolygonF({path.currentPosition(), path.currentPosition()}));
  std::vector<double> reach{0};
  for (qsizetype at = 1; at < flat.size(); ++at)
    reach.push_back(reach.back() + QLineF(flat[at - 1], flat[at]).length());
  QPolygonF points;
  for (int piece = 0; piece <= pieces; ++piece) {
    const double along = reach.back() * piece / pieces;
    const auto end = std::lower_bound(reach.begin() + 1, reach.end() - 1, along);
    const qsizetype at = end - reach.begin();
    points << QLineF(flat[at - 1], flat[at])
                  .pointAt(*end > end[-1] ? (along - end[-1]) / (*end - end[-1]) : 0);
  }
  return points;
}

/// Near the arrow, clear of the label at the other end.
QPointF diamondOf(const Route &route) {
  const QPointF end = route.path.currentPosition();
  const QPolygonF points = sampled(route.path, 40);
  const auto spot = std::find_if(points.rbegin(), points.rbegin() + 8,
                                 [&](QPointF point) { return QLineF(point, end).length() >= 11; });
  QLineF back(end, *spot);
  back.setLength(std::min(back.length(), 12.0));
  return back.p2();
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
  const QPolygonF starts = sampled(from.path, Pieces);
  QPolygonF points = sampled(to.path, Pieces);
  for (int piece = 0; piece <= Pieces; ++piece)
    points[piece] = mix(starts[piece], points[piece]);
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
  context.shows(link.style);
  if (link.critical)
    paintGlyph(context, Glyph::Critical, diamondOf(route), context.theme.amber);
}

QRectF marksOf(const Link &link, const Route &route) {
  const QRectF head = QRectF(route.path.currentPosition(), route.tip).normalized();
  return link.critical ? head.adjusted(-4, -1, 4, 1) |
                             QRectF(diamondOf(route) - QPointF(8, 8), QSizeF(16, 16))
                       : head.adjusted(-4, -1, 4, 1);
}

void paintRouteLabel(const PaintContext &context, const Link &link, const Route &route) {
  context.box(route.label, 4, context.theme.canvas);
  context.text(route.label.topLeft() + QPointF(4, 11.5), link.label, font::label(),
               penOf(link.style, context.theme).color());
}

} // namespace cglens::views
