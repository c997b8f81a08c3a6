#include "views/cfg/cfg_scene.h"

#include "engine/analysis/wording.h"
#include "views/canvas/code_lines.h"

namespace cglens::views {
namespace {

using trace::BlockId;

/// A long block keeps its changed and selected lines, then its two ends.
std::vector<Line> abridged(std::vector<Line> lines, const Highlight &highlight) {
  constexpr std::size_t Most = 14;
  if (lines.size() <= Most + 2)
    return lines;
  std::vector<bool> kept(lines.size());
  std::size_t room = Most;
  const auto keep = [&](std::size_t index) {
    if (room > 0 && !kept[index]) {
      kept[index] = true;
      --room;
    }
  };
  keep(lines.size() - 1);
  for (std::size_t index = 0; index < lines.size(); ++index)
    if (const auto &thing = lines[index].thing; thing && highlight.contains(*thing))
      keep(index);
  for (std::size_t index = 0; index < lines.size(); ++index)
    if (lines[index].mark != Mark::None)
      keep(index);
  for (const bool debugToo : {false, true})
    for (std::size_t step = 0; step < lines.size(); ++step)
      if (const std::size_t index = step % 2 == 0 ? step / 2 : lines.size() - 1 - step / 2;
          debugToo || lines[index].tone != Tone::Faint)
        keep(index);

  std::vector<Line> shown;
  for (std::size_t index = 0; index < lines.size();) {
    std::size_t end = index;
    while (end < lines.size() && !kept[end])
      ++end;
    if (end - index > 1) {
      shown.push_back({QString("⋯ %1 more").arg(end - index), Tone::Faint});
      index = end;
    } else {
      shown.push_back(std::move(lines[index++]));
    }
  }
  return shown;
}

Card cardOf(BlockId block, const CodeLines &code, const SceneOptions &options) {
  const replay::Names &names = code.namesFor(block);
  Card card{.thing = block,
            .title = qt(names.block(block)),
            .mark = code.markOf(block),
            .lines = abridged(code.linesOf(block), options.highlight),
            .tooltip = qt(names.heading(block))};
  for (Line &line : card.lines)
    shorten(line, true);
  card.aside = card.tooltip.mid(card.title.size()).trimmed();
  if (card.aside.startsWith('.'))
    card.aside.remove(0, 1);
  if (card.mark == Mark::Removed && code.changes().renumbered > 0)
    card.title.prepend("was ");
  if (card.mark != Mark::Edited)
    card.tag = wordOf(card.mark);
  return card;
}

} // namespace

Scene cfgScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::State &state = cursor.state();
  const CodeLines code(cursor, options.showDebug);
  const replay::Changes &changes = code.changes();
  Graph graph;
  std::map<BlockId, std::size_t> cards;
  for (const BlockId block : code.blocks()) {
    cards[block] = graph.cards.size();
    graph.cards.push_back(cardOf(block, code, options));
  }

  const auto link = [&](replay::Edge edge, LinkStyle style, const QString &label) {
    if (cards.contains(edge.from) && cards.contains(edge.to))
      graph.links.push_back({cards[edge.from], cards[edge.to], style, label});
  };
  for (const BlockId block : state.presentBlocks()) {
    const std::vector<trace::Successor> &successors = state[block].header->successors;
    for (const auto &[to, probability] : successors)
      link({block, to},
           changes.addedEdges.contains({block, to}) ? LinkStyle::Added : LinkStyle::Flow,
           probability && successors.size() > 1 ? qt(replay::percentage(*probability)) : "");
  }
  for (const replay::Edge edge : changes.removedEdges)
    link(edge, LinkStyle::Removed, {});

  for (const bool madeOrErased : {true, false})
    for (std::size_t index = 0; index < graph.cards.size(); ++index)
      if (const Mark mark = graph.cards[index].mark;
          mark != Mark::None && (mark == Mark::Added || mark == Mark::Removed) == madeOrErased)
        graph.focus.push_back(index);
  for (const Link &one : graph.links)
    if (one.style != LinkStyle::Flow)
      graph.focus.push_back(one.to);

  Legend legend = editLegend();
  legend.push_back({LinkStyle::Added, "new edge"});
  legend.push_back({LinkStyle::Removed, "removed edge"});
  const QString level = state.level == trace::Level::Ir ? "IR" : "Machine code";
  return {std::move(graph),
          level + " · " + qt(analysis::counted(state.layout(state.level).size(), "block")),
          "cfg " + level, std::move(legend)};
}

} // namespace cglens::views
