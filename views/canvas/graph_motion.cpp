#include "views/canvas/graph_motion.h"

#include "views/canvas/card.h"

namespace cglens::views {
namespace {

using Ends = std::pair<Thing, Thing>;

Ends endsOf(const Graph &graph, const Link &link) {
  return {graph.cards[link.from].thing, graph.cards[link.to].thing};
}

/// It stands for an edge that is gone.
bool isTrace(const Link &link) {
  return link.style == LinkStyle::Removed || link.style == LinkStyle::MovedFrom;
}

QRectF between(const QRectF &from, const QRectF &to, double progress) {
  return {from.topLeft() + (to.topLeft() - from.topLeft()) * progress,
          from.size() + (to.size() - from.size()) * progress};
}

} // namespace

GraphMotion::GraphMotion(const GraphPicture &former, const GraphPicture &now) : now_(now) {
  matchCards(former);
  matchLinks(former);
}

void GraphMotion::matchCards(const GraphPicture &former) {
  std::map<Thing, QRectF> boxes;
  std::map<Thing, std::pair<Thing, QRectF>> lines;
  for (std::size_t index = 0; index < former.boxes().size(); ++index) {
    const Card &card = former.graph().cards[index];
    if (card.absent)
      continue;
    boxes[card.thing] = former.boxes()[index];
    for (std::size_t row = 0; row < card.lines.size(); ++row)
      if (const std::optional<Thing> &thing = card.lines[row].thing)
        lines[*thing] = {card.thing, lineRect(former.boxes()[index], row)};
  }
  for (std::size_t index = 0; index < now_.boxes().size(); ++index) {
    if (now_.graph().cards[index].absent)
      continue;
    Glide &glide = glides_.emplace_back(Glide{now_.graph().cards[index], {}, now_.boxes()[index]});
    if (const auto was = boxes.find(glide.card.thing); was != boxes.end())
      glide.from = was->second;
    for (std::size_t row = 0; row < glide.card.lines.size(); ++row) {
      Line &line = glide.card.lines[row];
      const auto was = line.thing ? lines.find(*line.thing) : lines.end();
      if (was != lines.end() && (was->second.first != glide.card.thing || line.mark == Mark::Moved))
        flights_.push_back({std::exchange(line, {}), was->second.second, lineRect(glide.to, row)});
    }
  }
}

void GraphMotion::matchLinks(const GraphPicture &former) {
  std::map<std::pair<Ends, bool>, const Route *> routes; // And whether it is of the dominator tree.
  std::map<Ends, const Route *> movedAway;               // For a step backwards.
  for (std::size_t index = 0; index < former.routes().size(); ++index)
    if (const Link &link = former.graph().links[index]; !link.absent && !isTrace(link)) {
      routes[{endsOf(former.graph(), link), link.style == LinkStyle::Dominator}] =
          &former.routes()[index];
      if (link.origin)
        movedAway[*link.origin] = &former.routes()[index];
    }
  for (std::size_t index = 0; index < now_.routes().size(); ++index) {
    const Link &link = now_.graph().links[index];
    if (link.absent)
      continue;
    const Ends ends = endsOf(now_.graph(), link);
    auto was = routes.find({ends, link.style == LinkStyle::Dominator});
    if (was == routes.end() && link.origin)
      was = routes.find({*link.origin, false});
    Swing &swing = swings_.emplace_back(Swing{index});
    if (was != routes.end())
      swing.from = *was->second;
    else if (const auto back = movedAway.find(ends); back != movedAway.end() && !isTrace(link))
      swing.from = *back->second;
  }
}

void GraphMotion::paint(const PaintContext &context, double progress) const {
  QPainter &painter = context.painter;
  const auto settled = [](const Glide &glide) { return !glide.from || glide.from == glide.to; };
  const double scenery = std::ranges::all_of(glides_, settled) ? 1 : progress * progress;
  painter.setOpacity(scenery);
  now_.paintFrames(context);
  for (const auto &[link, from] : swings_) {
    const Route &to = now_.routes()[link];
    painter.setOpacity(from ? 1 : progress);
    paintRoute(context, now_.graph().links[link], from ? between(*from, to, progress) : to, false);
  }
  for (const auto &[card, from, to] : glides_)
    if (const QRectF box = between(from.value_or(to), to, progress);
        box.intersects(context.visible)) {
      painter.setOpacity(from ? 1 : progress);
      paintCard(context, card, box);
    }
  painter.setOpacity(scenery);
  now_.paintLabels(context);
  painter.setOpacity(1);
  for (const auto &[line, from, to] : flights_)
    if (context.scale >= ReadableScale) {
      const QRectF row = between(from, to, progress);
      painter.fillRect(row, context.theme.surface);
      paintLine(context, line, row);
    }
}

} // namespace cglens::views
