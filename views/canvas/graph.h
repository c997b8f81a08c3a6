// A graph of cards, before it is laid out.
#pragma once

#include "views/canvas/line.h"

namespace cglens::views {

struct Card {
  Thing thing;
  QString title;
  QString aside; ///< After the title, faint.
  Mark mark = Mark::None;
  QString tag; ///< In the corner, in the mark's colour.
  std::vector<Line> lines;
  QString tooltip;
};

struct Link {
  std::size_t from = 0;
  std::size_t to = 0;
  LinkStyle style = LinkStyle::Flow;
  QString label;
};

struct Graph {
  std::vector<Card> cards;
  std::vector<Link> links;
  std::vector<std::size_t> focus; ///< The cards that the step is about, the chief one first.
  /// Kept free in every card, so that a change of tags moves nothing.
  double tagRoom = 0;
};

/// The `limit` cards nearest to the focus and to what is highlighted. Each says what it lost.
Graph neighbourhood(Graph graph, std::size_t limit, const Highlight &highlight);

} // namespace cglens::views
