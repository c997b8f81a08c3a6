#include "views/canvas/graph.h"

namespace cglens::views {
namespace {

bool holds(const Card &card, const Highlight &highlight) {
  return highlight.contains(card.thing) ||
         std::ranges::any_of(card.inside,
                             [&](const Thing &one) { return highlight.contains(one); }) ||
         std::ranges::any_of(card.lines, [&](const Line &line) {
           return line.thing && highlight.contains(*line.thing);
         });
}

bool standsForEdge(const Link &link) { return !link.absent && link.style != LinkStyle::Dominator; }

std::vector<Frame> framesOfPart(const std::vector<Frame> &frames, const std::vector<bool> &kept,
                                const std::vector<std::size_t> &place) {
  std::vector<Frame> part;
  std::vector<std::optional<std::size_t>> nearestKept; // Itself, or the nearest kept one round it.
  for (const Frame &frame : frames) {
    Frame rest{
        {}, frame.parent ? nearestKept[*frame.parent] : std::nullopt, frame.label, frame.thing};
    for (const std::size_t card : frame.cards)
      if (kept[card])
        rest.cards.push_back(place[card]);
    nearestKept.push_back(rest.cards.empty() ? rest.parent : part.size());
    if (!rest.cards.empty())
      part.push_back(std::move(rest));
  }
  return part;
}

Graph partOf(Graph graph, const std::vector<bool> &kept) {
  Graph part{.tagRoom = graph.tagRoom, .radial = graph.radial};
  std::vector<std::size_t> place(kept.size());
  for (std::size_t card = 0; card < kept.size(); ++card)
    if (kept[card]) {
      place[card] = part.cards.size();
      part.cards.push_back(std::move(graph.cards[card]));
    }
  std::map<std::size_t, std::pair<int, int>> hidden;
  for (Link &link : graph.links)
    if (kept[link.from] && kept[link.to]) {
      link.from = place[link.from];
      link.to = place[link.to];
      part.links.push_back(std::move(link));
    } else if (kept[link.to]) {
      hidden[place[link.to]].first += standsForEdge(link) ? 1 : 0;
    } else if (kept[link.from]) {
      hidden[place[link.from]].second += standsForEdge(link) ? 1 : 0;
    }
  for (const auto &[index, counts] : hidden) {
    Card &card = part.cards[index];
    card.lines.push_back(
        {QString("edges not shown: %1 in, %2 out").arg(counts.first).arg(counts.second),
         Tone::Faint});
    ++card.lineRoom;
  }
  part.frames = framesOfPart(graph.frames, kept, place);
  for (const std::size_t card : graph.focus)
    if (kept[card])
      part.focus.push_back(place[card]);
  return part;
}

} // namespace

// Breadth first, along links either way.
std::vector<bool> nearest(const Graph &graph, std::size_t limit, const Highlight &highlight) {
  limit = std::min(limit, graph.cards.size());
  std::vector<std::vector<std::size_t>> neighbours(graph.cards.size());
  for (const Link &link : graph.links) {
    neighbours[link.from].push_back(link.to);
    neighbours[link.to].push_back(link.from);
  }
  std::vector<bool> kept(graph.cards.size());
  std::vector<std::size_t> order;
  const auto keep = [&](std::size_t card, std::size_t most) {
    if (order.size() < most && !kept[card]) {
      kept[card] = true;
      order.push_back(card);
    }
  };
  const std::size_t seeds = (limit + 7) / 8; // More would leave a scatter of fragments.
  for (std::size_t card = 0; card < graph.cards.size() && !highlight.empty(); ++card)
    if (holds(graph.cards[card], highlight))
      keep(card, seeds);
  const std::size_t selected = order.size();
  for (const std::size_t card : graph.anchors.empty() ? graph.focus : graph.anchors)
    keep(card, std::min(limit, selected + (graph.anchors.empty() ? seeds : 2 * seeds)));
  std::size_t unreached = 0;
  for (std::size_t next = 0; order.size() < limit; ++next) {
    while (next == order.size())
      keep(unreached++, limit);
    for (const std::size_t card : neighbours[order[next]])
      keep(card, limit);
  }
  return kept;
}

Graph neighbourhood(Graph graph, std::size_t limit, const Highlight &highlight) {
  if (graph.cards.size() <= limit)
    return graph;
  const std::vector<bool> kept = nearest(graph, limit, highlight);
  return partOf(std::move(graph), kept);
}

Graph selectedPart(Graph graph, const Highlight &highlight) {
  std::vector<bool> kept;
  kept.reserve(graph.cards.size());
  for (const Card &card : graph.cards)
    kept.push_back(holds(card, highlight));
  for (const Link &link : graph.links)
    if (const auto edge = edgeBetween(graph.cards[link.from].thing, graph.cards[link.to].thing);
        edge && highlight.contains(*edge))
      kept[link.from] = kept[link.to] = true;
  return partOf(std::move(graph), kept);
}

} // namespace cglens::views
