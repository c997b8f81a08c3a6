#include "views/listing/listing_scene.h"

#include "views/canvas/code_lines.h"
#include "views/canvas/sheet.h"
#include "views/selection/ir_scene.h"

namespace cglens::views {
Scene listingScene(const replay::Cursor &cursor, const SceneOptions &options) {
  if (std::optional<Scene> ir = irScene(cursor, options))
    return std::move(*ir);
  const CodeLines code(cursor, options.showDebug, options.fullPrint);
  const bool machine = cursor.state().level == trace::Level::Machine;
  std::vector<Row> rows;

  for (const trace::BlockId block : code.blocks()) {
    const Mark mark = code.markOf(block);

    rows.push_back({{qt(code.namesFor(block).heading(block)) + ":", Tone::Strong,
                     mark == Mark::Edited ? Mark::None : mark, block},
                    {},
                    true});
    rows.back().tag = code.partOf(block);
    for (const std::optional<Line> &line : {code.successorsOf(block), code.liveInsOf(block)})
      if (line)
        rows.push_back({*line});
    for (Line &line : code.linesOf(block))
      rows.push_back({std::move(line)});
  }
  for (Row &row : rows)
    if (!row.heading) {
      code.style().apply(row.line);
      code.addStage(row.line);
    }

  const auto focus = rowOf(placeOf(cursor), rows);
  const QString level = machine ? "Machine code" : "IR";
  return {std::make_shared<Sheet>(std::move(rows), focus), level, "listing " + level, editLegend()};
}

} // namespace cglens::views
