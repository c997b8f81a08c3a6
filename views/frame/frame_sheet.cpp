#include "views/frame/frame_sheet.h"

namespace cglens::views {
namespace {

constexpr double LevelRoom = 110;

} // namespace

FrameSheet::FrameSheet(std::vector<Row> rows, std::optional<std::size_t> focus,
                       std::vector<StackBox> boxes, std::vector<StackLevel> levels)
    : Sheet(std::move(rows), focus), boxes_(std::move(boxes)), levels_(std::move(levels)),
      left_(gutterWidth()),
      right_(left_ + SignWidth + static_cast<double>(Columns + 1) * font::advance()) {}

QRectF FrameSheet::bounds() const { return Sheet::bounds() | QRectF(0, 0, right_ + LevelRoom, 1); }

void FrameSheet::paint(const PaintContext &context) const {
  const Theme &theme = context.theme;
  const auto rectOfBox = [&](const StackBox &box) {
    return QRectF(QPointF(left_, rowRect(box.firstRow).top()),
                  QPointF(right_, rowRect(box.firstRow + box.rows).top()));
  };
  for (const StackBox &box : boxes_)
    if (const QRectF rect = rectOfBox(box); rect.intersects(context.visible))
      context.painter.fillRect(rect,
                               box.empty ? theme.canvas : theme.tint(theme.*box.colour, 0.13F));
  // A row of a box is lit as the whole box, below.
  Highlight others = context.highlight;
  std::erase_if(others, [](const Thing &one) { return std::holds_alternative<FrameSlot>(one); });
  Sheet::paint({context.painter, theme, others, context.visible, context.scale, context.sought});
  for (const StackBox &box : boxes_)
    if (const QRectF rect = rectOfBox(box); rect.intersects(context.visible)) {
      context.box(rect, 0, Qt::NoBrush, QPen(theme.border, 1));
      context.shows(box.empty ? LegendSample() : box.colour);
      if (!box.empty)
        context.painter.fillRect(QRectF(rect.topLeft(), QSizeF(3, rect.height())),
                                 theme.*box.colour);
    }
  for (const StackBox &box : boxes_)
    if (context.isHighlighted(rows()[box.firstRow].line.thing))
      context.box(rectOfBox(box), 2, Qt::NoBrush, QPen(theme.accent, 2));
  for (const auto &[row, label] : levels_) {
    const double y = rowRect(row).top();
    context.painter.setPen(QPen(theme.text, 1.4));
    context.painter.drawLine(QLineF(left_, y, right_ + 10, y));
    context.text({right_ + 14, y + 4}, label, font::label(), theme.text);
  }
}

} // namespace cglens::views
