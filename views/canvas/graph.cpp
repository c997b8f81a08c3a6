#include "views/canvas/graph.h"

namespace cglens::views {
namespace {

bool holds(const Card &card, const Highlight &highlight) {
  return highlight.contains(card.thing) || std::ranges::any_of(card.lines, [&](const Line &line) {
           return line.thing && highlight.contains(*line.thing);
         });
}

/// Breadth first, along links either way.
std::vector<bool> nearest(const Graph &graph, std::size_t limit, const Highlight &highlight) {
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
  for (const std::size_t card : graph.focus)
    keep(card, std::min(limit, selected + seeds));
  std::size_t unreached = 0;
  for (std::size_t next = 0; order.size() < limit; ++next) {
    while (next == order.size())
      keep(unreached++, limit);
    for (const std::size_t card : neighbours[order[next]])
      keep(card, limit);
  }
  return kept;
}

} // namespace

Graph neighbourhood(Graph graph, std::size_t limit, const Highlight &highlight) {
  if (graph.cards.size() <= limit)
    return graph;
  const std::vector<bool> kept = nearest(graph, limit, highlight);
  Graph part{.tagRoom = graph.tagRoom};
  std::vector<std::size_t> place(kept.size());
  for (std::size_t card = 0; card < kept.size(); ++card)
    if (kept[card]) {
      place[card] = part.cards.size();
      part.cards.push_back(std::move(graph.cards[card]));
    }
  std::vector<std::pair<int, int>> hidden(part.cards.size());
  for (const Link &link : graph.links)
    if (kept[link.from] && kept[link.to])
      part.links.push_back({place[link.from], place[link.to], link.style, link.label});
    else if (kept[link.to])
      ++hidden[place[link.to]].first;
    else if (kept[link.from])
      ++hidden[place[link.from]].second;
  for (std::size_t card = 0; card < hidden.size(); ++card)
    if (const auto [in, out] = hidden[card]; in + out > 0)
      part.cards[card].lines.push_back(
          {QString("edges not shown: %1 in, %2 out").arg(in).arg(out), Tone::Faint});
  for (const std::size_t card : graph.focus)
    if (kept[card])
      part.focus.push_back(place[card]);
  return part;
}

} // namespace cglens::views
