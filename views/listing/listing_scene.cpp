#include "views/listing/listing_scene.h"

#include "views/canvas/code_lines.h"
#include "views/canvas/sheet.h"

namespace cglens::views {
namespace {

/// The block that is being selected or scheduled, if any.
trace::BlockId blockInHand(const replay::Cursor &cursor) {
  if (cursor.step().kind().starts_with("sched."))
    return cursor.state().schedule.region->block;
  return cursor.step().kind().starts_with("dag.") ? cursor.state().dag.block : trace::BlockId();
}

/// The rows under a machine block's heading.
void addHeaderRows(std::vector<Row> &rows, const replay::Cursor &cursor, trace::BlockId block,
                   bool edited) {
  for (const auto &[label, spell] : {std::pair{"successors: ", &replay::Names::successors},
                                     std::pair{"liveins: ", &replay::Names::liveIns}}) {
    // Today's names on both sides, so that renumbering is no change.
    const QString now = qt((cursor.names().*spell)(*cursor.state()[block].header));
    const QString was = edited ? qt((cursor.names().*spell)(*cursor.before()[block].header)) : now;
    if (now == was && !now.isEmpty())
      rows.push_back({{label + now, Tone::Faint}});
    else if (now.isEmpty() && !was.isEmpty())
      rows.push_back({{label + was, Tone::Faint, Mark::Removed}});
    else if (was.isEmpty() && !now.isEmpty())
      rows.push_back({{label + now, Tone::Faint, Mark::Added}});
    else if (now != was)
      rows.push_back({{.text = label + now,
                       .tone = Tone::Faint,
                       .mark = Mark::Edited,
                       .former = label + was}});
  }
}

} // namespace

Scene listingScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const CodeLines code(cursor, options.showDebug);
  const bool machine = cursor.state().level == trace::Level::Machine;
  std::vector<Row> rows;
  std::optional<std::size_t> scheduled;
  for (const trace::BlockId block : code.blocks()) {
    const Mark mark = code.markOf(block);
    if (block == blockInHand(cursor))
      scheduled = rows.size();
    rows.push_back({{qt(code.namesFor(block).heading(block)) + ":", Tone::Strong,
                     mark == Mark::Edited ? Mark::None : mark, block},
                    {},
                    true});
    if (machine && mark != Mark::Removed)
      addHeaderRows(rows, cursor, block, mark == Mark::Edited);
    for (Line &line : code.linesOf(block)) {
      if (line.text.contains("<regmask"))
        shorten(line, false);
      rows.push_back({std::move(line)});
    }
  }
  const auto changed =
      std::ranges::find_if(rows, [](const Row &row) { return row.line.mark != Mark::None; });
  const auto focus =
      changed != rows.end() ? std::optional<std::size_t>(changed - rows.begin()) : scheduled;
  const QString level = machine ? "Machine code" : "IR";
  return {std::make_shared<Sheet>(std::move(rows), focus), level, "listing " + level, editLegend()};
}

} // namespace cglens::views
