#include "views/cfg/block_card.h"

#include "engine/analysis/narration/wording.h"

namespace cglens::views {
namespace {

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

} // namespace

Card cardOf(trace::BlockId block, const CodeLines &code, const SceneOptions &options) {
  const replay::Names &names = code.namesFor(block);
  Card card{.thing = block,
            .title = qt(names.block(block)),
            .mark = code.markOf(block),
            .tooltip = qt(names.heading(block)),
            .shadedBy = LiveBlock{block}};
  card.aside = card.tooltip.mid(card.title.size()).trimmed();
  if (card.aside.startsWith('.'))
    card.aside.remove(0, 1);
  std::vector<Line> lines = code.linesOf(block);
  if (options.foldBlocks == options.toggledBlocks.contains(block)) {
    card.lines = abridged(std::move(lines), options.highlight);
    for (Line &line : card.lines)
      shorten(line, true);
    if (std::optional<Line> liveIns = code.liveInsOf(block); liveIns && liveIns->mark != Mark::None)
      card.lines.insert(card.lines.begin(), std::move(*liveIns));
  } else {
    card.tooltip += "\n" + qt(analysis::counted(lines.size(), "line")) + ", folded";
    card.tag = QString("⋯ %1").arg(lines.size());
  }
  if (card.mark == Mark::Removed && code.changes().renumbered > 0)
    card.title.prepend("was ");
  if (card.mark != Mark::Edited && card.mark != Mark::None)
    card.tag = wordOf(card.mark);
  return card;
}

} // namespace cglens::views
