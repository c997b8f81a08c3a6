#include "views/canvas/graph_picture.h"

#include "views/canvas/card.h"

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

layout::Problem problemOf(const Graph &graph) {
  layout::Problem problem;
  for (const Card &card : graph.cards) {
    const QSizeF size = sizeOf(card, graph.tagRoom);
    problem.sizes.push_back({size.width(), size.height()});
  }
  for (const Link &link : graph.links)
    problem.arcs.push_back(
        {static_cast<std::uint32_t>(link.from), static_cast<std::uint32_t>(link.to)});
  problem.effort = layout::affordableEffort(problem);
  return problem;
}

GraphPicture::GraphPicture(Graph graph, const layout::Geometry &geometry)
    : graph_(std::move(graph)) {
  for (std::size_t index = 0; index < graph_.cards.size(); ++index) {
    QRectF &box = boxes_.emplace_back(QPointF(), sizeOf(graph_.cards[index], graph_.tagRoom));
    box.moveCenter(pointOf(geometry.centres.at(index)));
    bounds_ |= box;
  }
  for (std::size_t index = 0; index < graph_.links.size(); ++index) {
    const layout::Curve &curve = geometry.curves.at(index);
    Route route{QPainterPath(pointOf(curve.controls.at(0)))};
    for (std::size_t at = 1; at + 2 < curve.controls.size(); at += 3)
      route.path.cubicTo(pointOf(curve.controls[at]), pointOf(curve.controls[at + 1]),
                         pointOf(curve.controls[at + 2]));
    route.arrow = arrowHead(route.path.currentPosition(), pointOf(curve.tip));
    if (const QString &label = graph_.links[index].label; !label.isEmpty())
      route.label = placeLabel(route.path, label);
    bounds_ |= route.path.boundingRect() | route.label;
    routes_.push_back(std::move(route));
  }
  bounds_.adjust(-16, -16, 16, 16);
}

// Near the edge's start, where it is clear whose label it is, at the first spot that is free.
QRectF GraphPicture::placeLabel(const QPainterPath &path, const QString &label) const {
  QRectF rect(0, 0, font::widthOf(label, font::label()) + 8, 15);
  const double length = path.length();
  const auto isFree = [&] {
    return std::ranges::none_of(routes_,
                                [&](const Route &other) { return other.label.intersects(rect); }) &&
           std::ranges::none_of(boxes_, [&](const QRectF &box) { return box.intersects(rect); });
  };
  constexpr int Tries = 12;
  for (int attempt = 0; attempt < Tries; ++attempt) {
    const double along = std::min(18.0, length / 2) + 9.0 * attempt;
    if (along > length)
      break;
    for (const double side : {0.0, 0.5, -0.5}) {
      rect.moveCenter(path.pointAtPercent(path.percentAtLength(along)) +
                      QPointF(side * rect.width(), 0));
      if (isFree())
        return rect;
    }
  }
  rect.moveCenter(path.pointAtPercent(0.5));
  return rect;
}

void GraphPicture::paintLink(const PaintContext &context, const Link &link,
                             const Route &route) const {
  QPen pen = penOf(link.style, context.theme);
  pen.setWidthF(pen.widthF() * std::max(1.0, 0.6 / context.scale));
  if (context.isHighlighted(graph_.cards[link.from].thing) ||
      context.isHighlighted(graph_.cards[link.to].thing))
    context.painter.strokePath(
        route.path, QPen(context.theme.tint(context.theme.accent, 0.3F), pen.widthF() + 5));
  context.painter.strokePath(route.path, pen);
  context.painter.setPen(Qt::NoPen);
  context.painter.setBrush(pen.color());
  context.painter.drawPolygon(route.arrow);
}

void GraphPicture::paint(const PaintContext &context) const {
  const QRectF reach = context.visible.adjusted(-12, -12, 12, 12);
  for (std::size_t index = 0; index < routes_.size(); ++index)
    if (routes_[index].path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(reach))
      paintLink(context, graph_.links[index], routes_[index]);
  for (std::size_t index = 0; index < boxes_.size(); ++index)
    if (boxes_[index].intersects(reach))
      paintCard(context, graph_.cards[index], boxes_[index]);
  for (std::size_t index = 0; index < routes_.size() && context.scale >= ReadableScale; ++index)
    if (const QRectF &rect = routes_[index].label; rect.intersects(reach)) {
      const Link &link = graph_.links[index];
      context.box(rect, 4, context.theme.canvas);
      context.text(rect.topLeft() + QPointF(4, 11.5), link.label, font::label(),
                   penOf(link.style, context.theme).color());
    }
}

Hit GraphPicture::hitAt(QPointF point, const QRectF &) const {
  for (std::size_t index = 0; index < boxes_.size(); ++index) {
    if (!boxes_[index].contains(point))
      continue;
    const Card &card = graph_.cards[index];
    for (std::size_t line = 0; line < card.lines.size(); ++line)
      if (card.lines[line].thing && lineRect(boxes_[index], line).contains(point))
        return {card.lines[line].thing, tooltipOf(card.lines[line])};
    return {card.thing, card.tooltip};
  }
  return {};
}

std::optional<QRectF> GraphPicture::rectOf(const Thing &thing) const {
  for (std::size_t index = 0; index < boxes_.size(); ++index) {
    const Card &card = graph_.cards[index];
    if (card.thing == thing)
      return boxes_[index];
    for (std::size_t line = 0; line < card.lines.size(); ++line)
      if (card.lines[line].thing == thing)
        return lineRect(boxes_[index], line);
  }
  return std::nullopt;
}

std::optional<QRectF> GraphPicture::focus() const {
  if (graph_.focus.empty())
    return std::nullopt;
  // With the next ones too, as long as they are close enough to be seen together.
  constexpr QSizeF Reach(900, 520);
  QRectF rect = boxes_[graph_.focus.front()];
  for (const std::size_t card : graph_.focus)
    if (const QRectF wider = rect | boxes_[card];
        wider.width() <= Reach.width() && wider.height() <= Reach.height())
      rect = wider;
  return rect;
}

std::optional<Thing> GraphPicture::landmarkIn(const QRectF &visible) const {
  const auto nearest = std::ranges::min_element(boxes_, {}, [&](const QRectF &box) {
    return (box.center() - visible.center()).manhattanLength();
  });
  if (nearest == boxes_.end())
    return std::nullopt;
  return graph_.cards[static_cast<std::size_t>(nearest - boxes_.begin())].thing;
}

} // namespace cglens::views
