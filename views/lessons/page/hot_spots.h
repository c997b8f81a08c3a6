// Where a picture answers to the pointer, for a page that cannot ask the picture itself.
#pragma once

#include "views/canvas/picture.h"
#include "views/export/drawing.h"

namespace cglens::views {

struct HotSpot {
  QRectF rect;
  QPainterPath curve; ///< Of an edge, in place of the rectangle.
  std::optional<Thing> thing;
  QString tooltip;
};

/// The picture is asked what lies at each of `things`, and at each shape and word of its drawing.
/// Where two overlap, the later one counts.
std::vector<HotSpot> hotSpotsOf(const Picture &picture, const QRectF &area, const Drawing &drawing,
                                const std::vector<Thing> &things);

} // namespace cglens::views
