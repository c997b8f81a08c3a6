#include "views/canvas/graph_picture.h"

#include "views/canvas/card.h"
#include "views/canvas/graph_motion.h"
#include "views/terms.h"

namespace cglens::views {

namespace {

constexpr double LabelRoom = 36;

QRectF titleOf(const QRectF &frame) { return {frame.topLeft(), QSizeF(frame.width(), 20)}; }

QString meaningOf(LinkStyle style) {
  return style == LinkStyle::Glue    ? explainTermAt("glue", 0)
         : style == LinkStyle::Chain ? explainTermAt("chain", 0)
                                     : QString();
}

/// QPainterPath's own way measures all its curves anew for each point.
QPointF pointAlong(const QPolygonF &line, double distance) {
  for (qsizetype at = 1; at < line.size(); ++at) {
    const QLineF piece(line[at - 1], line[at]);
    if (distance < piece.length())
      return piece.pointAt(distance / piece.length());
    distance -= piece.length();
  }
  return line.value(line.size() - 1);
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
        {static_cast<std::uint32_t>(link.from), static_cast<std::uint32_t>(link.to), link.ranks});
  for (const Frame &frame : graph.frames)
    problem.clusters.push_back({{frame.cards.begin(), frame.cards.end()}, frame.parent});
  problem.radial = graph.radial;
  problem.effort = layout::affordableEffort(problem);
  return problem;
}

GraphPicture::GraphPicture(Graph graph, const layout::Geometry &geometry)
    : graph_(std::move(graph)) {
  for (std::size_t index = 0; index < graph_.cards.size(); ++index) {
    QRectF &box = boxes_.emplace_back(QPointF(), sizeOf(graph_.cards[index], graph_.tagRoom));
    const layout::Point centre = geometry.centres.at(index);
    box.moveCenter({centre.x, centre.y});
    bounds_ |= box;
  }
  for (const auto &[low, high] : geometry.clusters)
    bounds_ |= frames_.emplace_back(QPointF(low.x, low.y), QPointF(high.x, high.y));
  for (std::size_t index = 0; index < graph_.links.size(); ++index) {
    const Route &route = routes_.emplace_back(routeOf(geometry.curves.at(index)));
    if (!graph_.links[index].absent)
      marks_.push_back(marksOf(graph_.links[index], route));
    // With room for a label whether it has one or not, so that the bounds hold still.
    bounds_ |= route.path.boundingRect().adjusted(-LabelRoom, 0, LabelRoom, 0);
  }
  for (std::size_t index = 0; index < frames_.size(); ++index)
    if (const QString &label = graph_.frames[index].label; !label.isEmpty())
      marks_.emplace_back(frames_[index].topLeft(),
                          QSizeF(font::widthOf(label, font::label()) + 12, 18));
  for (std::size_t index = 0; index < routes_.size(); ++index)
    if (const Link &link = graph_.links[index]; !link.label.isEmpty() && !link.absent)
      routes_[index].label = placeLabel(routes_[index].path, link.label);
  bounds_.adjust(-16, -16, 16, 16);
}

// Near the edge's start, where it is clear whose label it is, at the first spot that is free. It
// stands beside the edge only if there is no room on it or across it.
QRectF GraphPicture::placeLabel(const QPainterPath &path, const QString &label) const {
  QRectF rect(0, 0, font::widthOf(label, font::label()) + 8, 15);
  const double length = path.length();
  const QPolygonF line = path.toSubpathPolygons().value(0);
  constexpr int Tries = 12;
  std::vector<QPointF> spots;
  for (int attempt = 0; attempt < Tries; ++attempt)
    if (const double along = std::min(18.0, length / 2) + 9.0 * attempt; along <= length)
      spots.push_back(pointAlong(line, along));
  spots.push_back(pointAlong(line, 8));
  for (const double aside : {0.0, 5.0, 9.0, 14.0})
    for (const QPointF spot : spots)
      for (const double side : {0.0, 1.0, -1.0}) {
        rect.moveCenter(spot + QPointF(side * (rect.width() / 2 + aside), 0));
        if ((side != 0 || aside == 0) && !covers(rect))
          return rect;
      }
  rect.moveCenter(spots.back());
  return rect;
}

void GraphPicture::paintFrames(const PaintContext &context) const {
  const Theme &theme = context.theme;
  for (std::size_t index = 0; index < frames_.size(); ++index) {
    const QString &label = graph_.frames[index].label;
    if (label.isEmpty() || !frames_[index].intersects(context.visible))
      continue;
    QColor wash = theme.teal;
    wash.setAlphaF(0.06F);
    context.box(frames_[index], 12, wash,
                context.isHighlighted(graph_.frames[index].thing)
                    ? QPen(theme.accent, 1.6)
                    : QPen(theme.tint(theme.teal, 0.4F), 1));
    if (context.scale >= ReadableScale)
      context.text(frames_[index].topLeft() + QPointF(10, 14), label, font::label(), theme.teal);
  }
}

void GraphPicture::paintLabels(const PaintContext &context) const {
  for (std::size_t index = 0; index < routes_.size() && context.scale >= ReadableScale; ++index)
    if (routes_[index].label.intersects(context.visible))
      paintRouteLabel(context, graph_.links[index], routes_[index]);
}

// From afar, rounded corners, dashes and arrowheads are lost anyway, and they are most of the cost.
void GraphPicture::paintFromAfar(const PaintContext &context) const {
  const Theme &theme = context.theme;
  QPainter &painter = context.painter;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setBrush(Qt::NoBrush);
  for (std::size_t index = 0; index < routes_.size(); ++index)
    if (const Link &link = graph_.links[index];
        !link.absent &&
        routes_[index].path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(context.visible)) {
      const bool lit = context.isHighlighted(graph_.cards[link.from].thing) ||
                       context.isHighlighted(graph_.cards[link.to].thing);
      painter.setPen(
          QPen(lit ? theme.accent : theme.tint(penOf(link.style, theme).color(), 0.55F), 0));
      painter.drawPath(routes_[index].path);
    }
  const double rim = 1 / context.scale;
  for (std::size_t index = 0; index < boxes_.size(); ++index)
    if (const Card &card = graph_.cards[index];
        !card.absent && boxes_[index].intersects(context.visible)) {
      const bool lit = context.isHighlighted(card.thing) || context.isHighlighted(card.shadedBy);
      const QColor colour = lit                       ? theme.accent
                            : card.mark != Mark::None ? colourOf(card.mark, theme)
                                                      : theme.dim;
      painter.fillRect(boxes_[index].adjusted(-rim, -rim, rim, rim), colour);
      painter.fillRect(boxes_[index],
                       lit || card.mark != Mark::None ? theme.tint(colour, 0.4F) : theme.surface);
    }
  painter.restore();
  for (std::size_t index = 0; index < boxes_.size(); ++index)
    if (const Card &card = graph_.cards[index]; !card.absent &&
                                                boxes_[index].intersects(context.visible) &&
                                                context.isHighlighted(card.thing))
      paintCard(context, card, boxes_[index]);
}

void GraphPicture::paint(const PaintContext &context) const {
  constexpr double Afar = 0.14;
  const QRectF reach = context.visible.adjusted(-12, -12, 12, 12);
  paintFrames(context);
  if (context.scale < Afar)
    return paintFromAfar(context);
  for (std::size_t index = 0; index < routes_.size(); ++index)
    if (const Link &link = graph_.links[index];
        !link.absent &&
        routes_[index].path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(reach))
      paintRoute(context, link, routes_[index],
                 context.isHighlighted(graph_.cards[link.from].thing) ||
                     context.isHighlighted(graph_.cards[link.to].thing) ||
                     context.isHighlighted(thingOf(link)));
  for (std::size_t index = 0; index < boxes_.size(); ++index)
    if (!graph_.cards[index].absent && boxes_[index].intersects(reach))
      paintCard(context, graph_.cards[index], boxes_[index]);
  paintLabels(context);
}

std::unique_ptr<Motion> GraphPicture::arriveFrom(const Picture &former) const {
  constexpr std::size_t MostCards = 200; // More would not be drawn fast enough to look like motion.
  const auto *graph = dynamic_cast<const GraphPicture *>(&former);
  if (graph == nullptr || boxes_.size() > MostCards)
    return nullptr;
  return std::make_unique<GraphMotion>(*graph, *this);
}

Hit GraphPicture::hitAt(QPointF point, const QRectF &) const {
  for (std::size_t index = 0; index < boxes_.size(); ++index) {
    if (graph_.cards[index].absent || !boxes_[index].contains(point))
      continue;
    const Card &card = graph_.cards[index];
    for (std::size_t line = 0; line < card.lines.size(); ++line)
      if (lineRect(boxes_[index], line).contains(point))
        return {card.lines[line].thing.value_or(card.thing),
                tooltipAt(card.lines[line], lineRect(boxes_[index], line), point.x()),
                {},
                wordAt(card.lines[line], lineRect(boxes_[index], line), point.x())};
    // The header of a block has its names in the IR, which are no terms.
    const QString term = std::holds_alternative<trace::BlockId>(card.thing)
                             ? QString()
                             : termInHeader(card, boxes_[index], point.x());
    return {card.thing, (term + "\n\n" + card.tooltip).trimmed()};
  }
  constexpr double Reach = 7;
  QPainterPathStroker stroker;
  stroker.setWidth(2 * Reach);
  for (std::size_t index = 0; index < routes_.size(); ++index)
    if (const Route &route = routes_[index];
        !graph_.links[index].absent &&
        (route.label.contains(point) ||
         (route.path.controlPointRect().adjusted(-Reach, -Reach, Reach, Reach).contains(point) &&
          stroker.createStroke(route.path).contains(point))))
      return {thingOf(graph_.links[index]), meaningOf(graph_.links[index].style)};
  for (std::size_t index = frames_.size(); index-- > 0;)
    if (graph_.frames[index].thing && titleOf(frames_[index]).contains(point))
      return {graph_.frames[index].thing, "Double-click to fold the loop into one box."};
  return {};
}

std::optional<Thing> GraphPicture::thingOf(const Link &link) const {
  return edgeBetween(graph_.cards[link.from].thing, graph_.cards[link.to].thing);
}

QPainterPath GraphPicture::curveOf(const Thing &thing) const {
  for (std::size_t index = 0; index < routes_.size() && std::holds_alternative<EdgeId>(thing);
       ++index)
    if (const Link &link = graph_.links[index]; !link.absent && thingOf(link) == thing)
      return routes_[index].path;
  return {};
}

bool GraphPicture::covers(const QRectF &rect) const {
  const auto meets = [&](const QRectF &box) { return box.intersects(rect); };
  return std::ranges::any_of(boxes_, meets) || std::ranges::any_of(marks_, meets) ||
         std::ranges::any_of(routes_,
                             [&](const Route &route) { return route.label.intersects(rect); });
}

bool GraphPicture::crosses(const QRectF &rect) const {
  const QPainterPathStroker
      stroker; // A curve by itself would count as the area that it bows round.
  for (std::size_t index = 0; index < routes_.size(); ++index)
    if (const QPainterPath &path = routes_[index].path;
        !graph_.links[index].absent &&
        path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(rect) &&
        stroker.createStroke(path).intersects(rect))
      return true;
  return false;
}

std::optional<QRectF> GraphPicture::rectOf(const Thing &thing) const {
  if (const QPainterPath curve = curveOf(thing); !curve.isEmpty())
    return QRectF(curve.pointAtPercent(0.6) - QPointF(2, 2), QSizeF(4, 4));
  for (std::size_t index = 0; index < boxes_.size(); ++index) {
    const Card &card = graph_.cards[index];
    if ((card.thing == thing && !card.absent) || std::ranges::count(card.inside, thing) > 0)
      return boxes_[index];
    for (std::size_t line = 0; line < card.lines.size(); ++line)
      if (card.lines[line].thing == thing)
        return lineRect(boxes_[index], line);
  }
  for (std::size_t index = 0; index < frames_.size(); ++index)
    if (graph_.frames[index].thing == thing)
      return titleOf(frames_[index]);
  return std::nullopt;
}

std::vector<QRectF> GraphPicture::find(const QString &text) const {
  std::vector<QRectF> found;
  for (std::size_t index = 0; index < boxes_.size(); ++index) {
    const Card &card = graph_.cards[index];
    if (!card.absent && card.title.contains(text, Qt::CaseInsensitive))
      found.push_back(titleOf(boxes_[index]));
    for (std::size_t line = 0; line < card.lines.size(); ++line)
      if (card.lines[line].text.contains(text, Qt::CaseInsensitive))
        found.push_back(lineRect(boxes_[index], line));
  }
  return found;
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
