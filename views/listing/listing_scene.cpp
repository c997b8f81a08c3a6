#include "views/listing/listing_scene.h"

#include "views/canvas/code_rows.h"
#include "views/canvas/sheet.h"
#include "views/selection/ir_scene.h"

namespace cglens::views {
Scene listingScene(const replay::Cursor &cursor, const SceneOptions &options) {
  if (std::optional<Scene> ir = irScene(cursor, options))
    return std::move(*ir);
  const bool machine = cursor.state().level == trace::Level::Machine;
  CodeRows plan(cursor, options);
  for (const trace::BlockId block : plan.code().blocks())
    plan.addBlock(block, /*withSuccessors=*/true);
  Rows rows = plan.finish([](const CodeRows::Entry &entry, const CodeLines &code) {
    Row row = CodeRows::plainRow(entry, code);
    if (row.heading) {
      const Mark mark = code.markOf(entry.block);
      row.line.mark = mark == Mark::Edited ? Mark::None : mark;
      row.tag = code.partOf(entry.block);
    } else {
      code.addStage(row.line);
    }
    return row;
  });

  const auto focus = rowOf(placeOf(cursor), rows);
  const QString level = machine ? "Machine code" : "IR";
  return {std::make_shared<Sheet>(std::move(rows), focus), level, "listing " + level, editLegend()};
}

} // namespace cglens::views
