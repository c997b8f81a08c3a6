// Folding a graph's frames into single cards.
#include "views/canvas/graph.h"

#include <numeric>

namespace cglens::views {
namespace {

/// For each frame, its cards and those of the frames inside it, in the order of the graph.
std::vector<std::vector<std::size_t>> membersOf(const std::vector<Frame> &frames) {
  std::vector<std::vector<std::size_t>> members(frames.size());
  for (std::size_t index = frames.size(); index-- > 0;) {
    members[index].insert(members[index].end(), frames[index].cards.begin(),
                          frames[index].cards.end());
    std::ranges::sort(members[index]);
    if (const std::optional<std::size_t> &parent = frames[index].parent)
      members[*parent].insert(members[*parent].end(), members[index].begin(), members[index].end());
  }
  return members;
}

/// `places` gives each old card's new index.
std::vector<Link> linksBetween(std::vector<Link> links, const std::vector<std::size_t> &places,
                               const std::vector<Card> &cards) {
  std::vector<Link> kept;
  std::set<std::tuple<std::size_t, std::size_t, bool, bool>> joined;
  for (Link &link : links) {
    link.from = places[link.from];
    link.to = places[link.to];
    const bool fromFold = !cards[link.from].inside.empty();
    if (fromFold || !cards[link.to].inside.empty()) {
      if (link.from == link.to ||
          !joined.insert({link.from, link.to, link.absent, link.style == LinkStyle::Dominator})
               .second)
        continue;
      link.origin.reset();
    }
    if (fromFold) // A probability is of one block's branch.
      link.label.clear();
    kept.push_back(std::move(link));
  }
  return kept;
}

} // namespace

Graph foldFrames(Graph graph, const std::function<std::optional<Card>(
                                  const Frame &, const std::vector<const Card *> &)> &fold) {
  const std::vector<std::vector<std::size_t>> members = membersOf(graph.frames);
  std::vector<std::size_t> standsFor(graph.cards.size());
  std::iota(standsFor.begin(), standsFor.end(), 0);
  std::vector<bool> gone(graph.frames.size());
  std::vector<std::size_t> newFrames(graph.frames.size());
  Graph folded{.tagRoom = graph.tagRoom};
  for (std::size_t index = 0; index < graph.frames.size(); ++index) {
    Frame frame = graph.frames[index];
    gone[index] = frame.parent && gone[*frame.parent];
    if (gone[index])
      continue;
    if (frame.parent)
      frame.parent = newFrames[*frame.parent];
    std::vector<const Card *> inside;
    for (const std::size_t card : members[index])
      inside.push_back(&graph.cards[card]);
    std::optional<Card> card = inside.empty() ? std::nullopt : fold(frame, inside);
    if (!card) {
      newFrames[index] = folded.frames.size();
      folded.frames.push_back(std::move(frame));
      continue;
    }
    gone[index] = true;
    const std::size_t first = members[index].front();
    for (const std::size_t member : members[index])
      standsFor[member] = first;
    graph.cards[first] = std::move(*card);
    if (frame.parent)
      folded.frames[*frame.parent].cards.push_back(first);
  }

  std::vector<std::size_t> places(graph.cards.size());
  for (std::size_t card = 0; card < graph.cards.size(); ++card) {
    places[card] = standsFor[card] == card ? folded.cards.size() : places[standsFor[card]];
    if (standsFor[card] == card)
      folded.cards.push_back(std::move(graph.cards[card]));
  }
  const auto renumbered = [&](std::vector<std::size_t> cards) {
    for (std::size_t &card : cards)
      card = places[card];
    return cards;
  };
  for (Frame &frame : folded.frames)
    frame.cards = renumbered(frame.cards);
  folded.focus = renumbered(graph.focus);
  folded.anchors = renumbered(graph.anchors);
  folded.links = linksBetween(std::move(graph.links), places, folded.cards);
  return folded;
}

} // namespace cglens::views
