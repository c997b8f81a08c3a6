// Says what the marks and edges of a scene mean.
#pragma once

#include "views/canvas/glyph.h"
#include "views/canvas/marks.h"
#include "views/canvas/picture.h"

namespace cglens::views {

struct LegendEntry {
  std::variant<std::monostate, Mark, LinkStyle, QColor Theme::*, Glyph> sample;
  QString meaning;
};
using Legend = std::vector<LegendEntry>;

/// The marks of edited code.
Legend editLegend();

/// The height that the legend takes when it is wrapped to `width`.
double heightOf(const Legend &legend, double width);
/// Null if there is none there. `point` is from the top left corner of the area.
const LegendEntry *entryAt(const Legend &legend, double width, QPointF point);
void paintLegend(const PaintContext &context, const Legend &legend, const QRectF &area);

} // namespace cglens::views
