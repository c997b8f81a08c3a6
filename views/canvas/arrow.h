// A person's arrow from one thing of a picture to another.
#pragma once

#include "views/canvas/picture.h"

namespace cglens::views {

/// The shortest curve between two sides of the things that keeps off boxes and text, or else the
/// one that crosses least of them.
QPainterPath arrowBetween(const QRectF &from, const QRectF &to, const Picture &picture);
void paintArrow(const PaintContext &context, const QPainterPath &arrow);

} // namespace cglens::views
