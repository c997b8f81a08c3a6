#include "views/listing/listing_scene.h"

#include "views/canvas/code_lines.h"
#include "views/canvas/sheet.h"

namespace cglens::views {
namespace {

/// The block that is being selected or scheduled, if any.
trace::BlockId blockInHand(const replay::Cursor &cursor) {
  if (cursor.step().is(trace::Family::Sched))
    return cursor.state().schedule.region->block;
  return cursor.step().is(trace::Family::Dag) ? cursor.state().dag.block : trace::BlockId();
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
    for (const std::optional<Line> &line : {code.successorsOf(block), code.liveInsOf(block)})
      if (line)
        rows.push_back({*line});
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
