// The curve of one link, and its look.
#pragma once

#include "engine/layout/geometry.h"
#include "views/canvas/graph.h"

#include <QPainterPath>

namespace cglens::views {

struct Route {
  QPainterPath path;
  QPointF tip;
  QRectF label;
};

Route routeOf(const layout::Curve &curve);
/// Part of the way from one to the other.
Route between(const Route &from, const Route &to, double progress);

void paintRoute(const PaintContext &context, const Link &link, const Route &route, bool selected);
/// Round its arrowhead, and its diamond if it has one.
QRectF marksOf(const Link &link, const Route &route);
void paintRouteLabel(const PaintContext &context, const Link &link, const Route &route);

} // namespace cglens::views
