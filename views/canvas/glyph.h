// The small shapes that stand on an edge or a live range.
#pragma once

#include "views/canvas/picture.h"

namespace cglens::views {

enum class Glyph : std::uint8_t { Critical, Def, Use, Kill, DeadDef, LiveIn };

void paintGlyph(const PaintContext &context, Glyph glyph, QPointF centre, const QColor &colour);

} // namespace cglens::views
