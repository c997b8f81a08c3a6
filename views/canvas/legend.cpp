#include "views/canvas/legend.h"

#include "engine/trace/overloaded.h"

namespace cglens::views {
namespace {

constexpr double RowHeight = 20;
constexpr double Gap = 14;

double sampleWidth(const LegendEntry &entry) {
  if (std::holds_alternative<std::monostate>(entry.sample))
    return 0;
  return std::holds_alternative<LinkStyle>(entry.sample) ? 28 : 20;
}

/// The top left corner of each entry.
std::vector<QPointF> flow(const Legend &legend, double width) {
  std::vector<QPointF> corners;
  QPointF next;
  for (const LegendEntry &entry : legend) {
    const double needed = widthOf(entry);
    if (next.x() > 0 && next.x() + needed > width)
      next = {0, next.y() + RowHeight};
    corners.push_back(next);
    next.rx() += needed + Gap;
  }
  return corners;
}

} // namespace

Legend editLegend() {
  Legend legend;
  for (const Mark mark : {Mark::Added, Mark::Removed, Mark::Moved, Mark::Edited})
    legend.push_back({mark, wordOf(mark)});
  return legend;
}

Legend neededOf(Legend legend, const std::vector<LegendSample> &painted) {
  std::erase_if(legend, [&](const LegendEntry &entry) {
    return entry.onScreenOnly || (!std::holds_alternative<std::monostate>(entry.sample) &&
                                  std::ranges::count(painted, entry.sample) == 0);
  });
  return legend;
}

double widthOf(const LegendEntry &entry) {
  return sampleWidth(entry) + font::widthOf(entry.meaning, font::label());
}

double heightOf(const Legend &legend, double width) {
  return legend.empty() ? 0 : flow(legend, width).back().y() + RowHeight;
}

const LegendEntry *entryAt(const Legend &legend, double width, QPointF point) {
  const std::vector<QPointF> corners = flow(legend, width);
  for (std::size_t index = 0; index < legend.size(); ++index)
    if (QRectF(corners[index], QSizeF(widthOf(legend[index]), RowHeight)).contains(point))
      return &legend[index];
  return nullptr;
}

void paintLegend(const PaintContext &context, const Legend &legend, const QRectF &area) {
  const Theme &theme = context.theme;
  const std::vector<QPointF> corners = flow(legend, area.width());
  for (std::size_t index = 0; index < legend.size(); ++index) {
    const QPointF corner = area.topLeft() + corners[index];
    const QRectF swatch(corner + QPointF(0, 3), QSizeF(15, 14));
    std::visit(Overloaded{[](std::monostate) {},
                          [&](Mark mark) {
                            context.box(swatch, 3, theme.tint(colourOf(mark, theme), 0.2F));
                            context.text(corner + QPointF(4, 14), signOf(mark), font::boldCode(),
                                         colourOf(mark, theme));
                          },
                          [&](Glyph glyph) {
                            paintGlyph(context, glyph, swatch.center(),
                                       glyph == Glyph::Critical ? theme.amber : theme.dim);
                          },
                          [&](LinkStyle style) {
                            context.painter.setPen(penOf(style, theme));
                            context.painter.drawLine(corner + QPointF(0, 10),
                                                     corner + QPointF(22, 10));
                          },
                          [&](QColor Theme::*colour) {
                            context.box(swatch, 3, theme.tint(theme.*colour, 0.2F),
                                        QPen(theme.*colour, 1));
                          }},
               legend[index].sample);
    context.text(corner + QPointF(sampleWidth(legend[index]), 14), legend[index].meaning,
                 font::label(), theme.dim);
  }
}

} // namespace cglens::views
