// A graph of cards, before it is laid out.
#pragma once

#include "views/canvas/line.h"
#include <functional>

namespace cglens::views {

struct Card {
  Thing thing;
  QString title;
  QString aside; ///< After the title, faint.
  Mark mark = Mark::None;
  QString tag; ///< In the corner, in the mark's colour.
  std::vector<Line> lines;
  QString tooltip;
  std::optional<Thing> shadedBy; ///< It is shaded while this is highlighted.
  /// The least size that it takes, so that it need not move when it grows in a later step.
  double widthRoom = 0;
  std::size_t lineRoom = 0;
  bool absent = false;            ///< It holds a place for another step, and is not drawn.
  bool wide = false;              ///< Its lines may be twice as long before they are cut short.
  std::vector<Thing> inside;      ///< What is folded into it.
  std::optional<std::size_t> hue; ///< For Theme::ofRegister, in place of the mark's colour.
  float heat = 0;                 ///< From 0 to 1, how hot it is shaded.
};

struct Link {
  std::size_t from = 0;
  std::size_t to = 0;
  LinkStyle style = LinkStyle::Flow;
  QString label;
  bool critical = false;
  bool absent = false;
  std::optional<std::pair<Thing, Thing>> origin; ///< The ends that it had before the step.
  bool ranks = true; ///< If not, the cards are placed as they would be without it.
};

/// Cards that belong together, such as the blocks of a loop.
struct Frame {
  std::vector<std::size_t> cards;    ///< Not those of the frames inside it.
  std::optional<std::size_t> parent; ///< An earlier one.
  QString label;                     ///< Empty while the frame only holds a place.
  std::optional<Thing> thing;
};

struct Graph {
  std::vector<Card> cards;
  std::vector<Link> links;
  std::vector<std::size_t> focus; ///< The cards that the step is about, the chief one first.
  /// Kept free in every card, so that a change of tags moves nothing.
  double tagRoom = 0;
  std::vector<Frame> frames;
  /// If there are any, a graph is cut down to their neighbourhood and not to that of the focus.
  std::vector<std::size_t> anchors;
  bool radial = false; ///< The first card is in the middle, and the others are in a ring round it.
};

/// Puts one card in the place of each frame that `fold` gives one for, with all that is in it.
/// `fold` is given the cards of the frame and of those inside it.
Graph foldFrames(Graph graph,
                 const std::function<std::optional<Card>(const Frame &,
                                                         const std::vector<const Card *> &)> &fold);

/// For each card, whether it is among the `limit` nearest to the focus and to what is highlighted.
std::vector<bool> nearest(const Graph &graph, std::size_t limit, const Highlight &highlight);
/// Just those. Each says what it lost.
Graph neighbourhood(Graph graph, std::size_t limit, const Highlight &highlight);
/// The cards that hold what is highlighted, and those at the ends of a highlighted edge.
Graph selectedPart(Graph graph, const Highlight &highlight);

} // namespace cglens::views
