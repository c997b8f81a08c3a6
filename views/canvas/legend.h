// Says what the marks and edges of a scene mean.
#pragma once

#include "views/canvas/glyph.h"
#include "views/canvas/marks.h"
#include "views/canvas/picture.h"

namespace cglens::views {

struct LegendEntry {
  LegendSample sample;
  QString meaning;
  bool onScreenOnly = false; ///< It says what a click does.
};
using Legend = std::vector<LegendEntry>;

/// The marks of edited code.
Legend editLegend();

/// Those that a picture needs, in which `painted` is all that PaintContext::shows was told of.
Legend neededOf(Legend legend, const std::vector<LegendSample> &painted);

double widthOf(const LegendEntry &entry);
/// The height that the legend takes when it is wrapped to `width`.
double heightOf(const Legend &legend, double width);
/// Null if there is none there. `point` is from the top left corner of the area.
const LegendEntry *entryAt(const Legend &legend, double width, QPointF point);
void paintLegend(const PaintContext &context, const Legend &legend, const QRectF &area);

} // namespace cglens::views
