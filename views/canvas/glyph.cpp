#include "views/canvas/glyph.h"

namespace cglens::views {

void paintGlyph(const PaintContext &context, Glyph glyph, QPointF centre, const QColor &colour) {
  QPainter &painter = context.painter;
  context.shows(glyph);
  const bool solid = glyph == Glyph::Def || glyph == Glyph::Kill || glyph == Glyph::Critical;
  painter.setPen(glyph == Glyph::Critical ? QPen(context.theme.canvas, 1.5) : QPen(colour, 1.4));
  painter.setBrush(solid ? colour : context.theme.surface);
  switch (glyph) {
  case Glyph::Critical:
    return painter.drawPolygon(
        QPolygonF({{0, -6.5}, {6.5, 0}, {0, 6.5}, {-6.5, 0}}).translated(centre));
  case Glyph::Def:
    return painter.drawEllipse(centre, 3.8, 3.8);
  case Glyph::Use:
    return painter.drawEllipse(centre, 2.8, 2.8);
  case Glyph::Kill:
    return painter.drawRect(QRectF(centre - QPointF(5, 1), QSizeF(10, 2)));
  case Glyph::DeadDef:
    painter.drawLine(centre + QPointF(-3.5, -3.5), centre + QPointF(3.5, 3.5));
    return painter.drawLine(centre + QPointF(-3.5, 3.5), centre + QPointF(3.5, -3.5));
  case Glyph::LiveIn:
    return painter.drawPolygon(QPolygonF({{-4.5, -3.5}, {4.5, -3.5}, {0, 4}}).translated(centre));
  }
}

} // namespace cglens::views
