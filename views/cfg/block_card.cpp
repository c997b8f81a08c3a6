#include "views/cfg/block_card.h"

#include "engine/analysis/narration/wording.h"

namespace cglens::views {
namespace {

bool isChanged(const Line &line) { return line.mark != Mark::None; }

bool emitsCode(const Line &line) {
  return line.tone != Tone::Faint && line.opcode != "CFI_INSTRUCTION";
}

/// The selected and changed lines, and then from the two ends as many that emit code as make up
/// `least`.
std::vector<bool> linesToKeep(const std::vector<Line> &lines, const Highlight &highlight,
                              std::size_t least) {
  constexpr std::size_t MostChanged = 32;
  std::vector<bool> kept(lines.size());
  std::size_t count = 0;
  const auto keep = [&](std::size_t index, std::size_t limit) {
    if (count < limit && !kept[index]) {
      kept[index] = true;
      ++count;
    }
  };
  // From both ends, so that a long prologue does not crowd out the epilogue.
  const auto keepWhere = [&](std::size_t limit, auto test) {
    for (std::size_t step = 0; step < lines.size(); ++step)
      if (const std::size_t index = step % 2 == 0 ? step / 2 : lines.size() - 1 - step / 2;
          test(lines[index]))
        keep(index, limit);
  };
  keep(lines.size() - 1, least);
  keepWhere(least, [&](const Line &line) { return line.thing && highlight.contains(*line.thing); });
  // Where nearly all of a block has changed, no line stands out, and the usual few will do.
  const auto changed = static_cast<std::size_t>(std::ranges::count_if(lines, isChanged));
  if (changed <= MostChanged || changed * 10 < lines.size() * 9)
    keepWhere(count + MostChanged, [&](const Line &line) {
      return changed <= MostChanged ? isChanged(line)
                                    : line.mark == Mark::Added && line.opcode != "CFI_INSTRUCTION";
    });
  keepWhere(least, isChanged);
  keepWhere(least, emitsCode);
  return kept;
}

/// Each run of lines that is left out says how many of them have changed.
std::vector<Line> abridged(std::vector<Line> lines, const Highlight &highlight, std::size_t least) {
  constexpr std::ptrdiff_t MostIdle = 5;
  if (lines.size() <= least + 2 &&
      std::ssize(lines) - std::ranges::count_if(lines, emitsCode) <= MostIdle)
    return lines;
  const std::vector<bool> kept = linesToKeep(lines, highlight, least);
  std::vector<Line> shown;
  for (std::size_t index = 0; index < lines.size();) {
    std::size_t end = index;
    std::size_t changed = 0;
    for (; end < lines.size() && !kept[end]; ++end)
      changed += isChanged(lines[end]) ? 1 : 0;
    if (end - index > 1) {
      const QString more = QString("⋯ %1 more").arg(end - index);
      shown.push_back(changed == 0 ? Line{more, Tone::Faint}
                                   : Line{more + QString(", %1 changed").arg(changed), Tone::Faint,
                                          Mark::Edited});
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
  if (const QString part = code.partOf(block); !part.isEmpty())
    card.aside = part;
  std::vector<Line> lines = code.linesOf(block);
  if (options.foldBlocks == options.toggledBlocks.contains(block)) {
    constexpr std::size_t UsualLines = 14;
    card.lines = abridged(std::move(lines), options.highlight, UsualLines);
    if (std::optional<Line> liveIns = code.liveInsOf(block); liveIns && liveIns->mark != Mark::None)
      card.lines.insert(card.lines.begin(), std::move(*liveIns));
    for (Line &line : card.lines) {
      code.style().apply(line);
      code.addStage(line);
    }
    card.wide = options.fullPrint;
  } else {
    card.tooltip += "\n" + qt(analysis::counted(lines.size(), "line")) + ", folded";
    card.tag = QString("⋯ %1").arg(lines.size());
    if (const auto changed = std::ranges::count_if(lines, isChanged);
        changed > 0 && card.mark == Mark::Edited)
      card.lines.push_back({QString("⋯ %1 changed").arg(changed), Tone::Faint, Mark::Edited});
  }
  if (card.mark == Mark::Removed && code.changes().renumbered > 0)
    card.title.prepend("was ");
  if (card.mark != Mark::Edited && card.mark != Mark::None)
    card.tag = wordOf(card.mark);
  return card;
}

} // namespace cglens::views
