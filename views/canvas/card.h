// The size and look of one card.
#pragma once

#include "views/canvas/graph.h"

namespace cglens::views {

QSizeF sizeOf(const Card &card, double tagRoom);
QRectF lineRect(const QRectF &box, std::size_t line);
/// What the term at `x` in its header means. Empty if there is none.
QString termInHeader(const Card &card, const QRectF &box, double x);
/// Leaves out the text when it would be too small to read.
void paintCard(const PaintContext &context, const Card &card, const QRectF &box);

/// Below this scale, text is not drawn.
constexpr double ReadableScale = 0.32;

} // namespace cglens::views
