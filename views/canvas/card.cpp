#include "views/canvas/card.h"

#include "views/terms.h"
#include <QPainterPath>

namespace cglens::views {
namespace {

constexpr double HeaderHeight = 27;
constexpr double Padding = 10;
constexpr double BodyPadding = 5;
constexpr double Radius = 7;
constexpr qsizetype MaxColumns = 68;
constexpr qsizetype MaxTitle = 32;

QString clipped(const QString &text) {
  return text.size() > MaxTitle ? text.left(MaxTitle - 1) + "…" : text;
}

double codeWidth(qsizetype columns) { return static_cast<double>(columns) * font::advance(); }

void paintHeader(const PaintContext &context, const Card &card, const QRectF &box) {
  const Theme &theme = context.theme;
  const QString title = clipped(card.title);
  const QPointF origin = box.topLeft() + QPointF(Padding, 18);
  context.text(origin, title, font::boldCode(),
               card.mark == Mark::Scheduled ? theme.dim : theme.text);
  if (!card.aside.isEmpty())
    context.text(origin + QPointF(codeWidth(title.size() + 1), 0), clipped(card.aside),
                 font::label(), theme.dim);
  if (card.tag.isEmpty())
    return;
  const double width = font::widthOf(card.tag, font::boldLabel()) + 14;
  const QRectF pill(box.right() - width - 6, box.top() + 5, width, 17);
  const bool quiet = card.mark == Mark::Scheduled || card.mark == Mark::None;
  context.box(pill, 8.5, quiet ? theme.surface : colourOf(card.mark, theme));
  context.text(pill.topLeft() + QPointF(7, 12.5), card.tag, font::boldLabel(),
               quiet ? theme.dim : theme.surface);
}

/// From afar a card is its title, and a stripe for each line that the step touched.
void paintOutline(const PaintContext &context, const Card &card, const QRectF &box) {
  for (std::size_t index = 0; index < card.lines.size(); ++index)
    if (const Line &line = card.lines[index]; line.mark != Mark::None)
      context.painter.fillRect(lineRect(box, index),
                               context.theme.tint(colourOf(line.mark, context.theme), 0.45F));
  const QString title = clipped(card.title);
  const double zoom = std::min({1 / context.scale, box.height() / font::LineHeight,
                                box.width() / codeWidth(title.size() + 1)});
  if (zoom * context.scale < ReadableScale)
    return;
  context.painter.save();
  context.painter.translate(box.center());
  context.painter.scale(zoom, zoom);
  context.text({-codeWidth(title.size()) / 2, 4}, title, font::boldCode(), context.theme.text);
  context.painter.restore();
}

} // namespace

QSizeF sizeOf(const Card &card, double tagRoom) {
  qsizetype columns = 0;
  double change = 0;
  for (const Line &line : card.lines) {
    columns =
        std::max(columns, std::min(line.text.size(), card.wide ? 2 * MaxColumns : MaxColumns));
    change = std::max(change, widthForChange(line) + 2);
  }
  const double tag = card.tag.isEmpty() ? 0 : font::widthOf(card.tag, font::boldLabel()) + 18;
  const double header = 2 * Padding + codeWidth(clipped(card.title).size() + 1) +
                        font::widthOf(clipped(card.aside), font::label()) + std::max(tagRoom, tag);
  const std::size_t lines = std::max(card.lines.size(), card.lineRoom);
  const double body =
      lines == 0 ? 0 : 2 * BodyPadding + static_cast<double>(lines) * font::LineHeight;
  return {std::ceil(std::max({header, SignWidth + codeWidth(columns) + 6, change, card.widthRoom})),
          HeaderHeight + body};
}

QRectF lineRect(const QRectF &box, std::size_t line) {
  return {box.left() + 1,
          box.top() + HeaderHeight + BodyPadding + static_cast<double>(line) * font::LineHeight,
          box.width() - 2, font::LineHeight};
}

QString termInHeader(const Card &card, const QRectF &box, double x) {
  x -= box.left() + Padding;
  const double title = codeWidth(clipped(card.title).size() + 1);
  if (x < title)
    return explainTermAt(card.title, qFloor(x / font::advance()));
  for (qsizetype at = 0; at < clipped(card.aside).size(); ++at)
    if (x < title + font::widthOf(card.aside.left(at + 1), font::label()))
      return explainTermAt(card.aside, at);
  return {};
}

void paintCard(const PaintContext &context, const Card &card, const QRectF &box) {
  const Theme &theme = context.theme;
  const bool marked = card.mark != Mark::None && card.mark != Mark::Scheduled;
  const QColor colour = card.hue ? theme.ofRegister(*card.hue)
                        : marked ? colourOf(card.mark, theme)
                                 : theme.border;
  if (context.isHighlighted(card.thing) || std::ranges::any_of(card.inside, [&](const Thing &one) {
        return context.isHighlighted(one);
      }))
    context.box(box.adjusted(-4, -4, 4, 4), Radius + 4, theme.tint(theme.accent, 0.3F),
                QPen(theme.accent, 1.2));
  if (!card.inside.empty()) // It is drawn as a pile.
    context.box(box.translated(4, 4), Radius, theme.tint(theme.teal, 0.14F),
                QPen(theme.tint(theme.teal, 0.5F)));
  context.shows(card.mark);
  if (card.heat > 0)
    context.shows(&Theme::red);
  const bool shaded = context.isHighlighted(card.shadedBy);
  context.box(box, Radius,
              shaded               ? theme.tint(theme.accent, 0.38F)
              : card.heat > 0      ? theme.tint(theme.red, 0.5F * card.heat)
              : marked || card.hue ? theme.tint(colour, 0.16F)
                                   : theme.band);
  if (box.height() > HeaderHeight + Radius) {
    const QColor paper = shaded                         ? theme.tint(theme.accent, 0.13F)
                         : card.mark == Mark::Scheduled ? theme.band
                                                        : theme.tint(theme.red, 0.12F * card.heat);
    context.box(box.adjusted(0, HeaderHeight, 0, 0), Radius, paper);
    context.painter.fillRect(QRectF(box.left(), box.top() + HeaderHeight, box.width(), Radius),
                             paper);
  }
  if (context.scale < ReadableScale) {
    paintOutline(context, card, box);
  } else {
    paintHeader(context, card, box);
    for (std::size_t index = 0; index < card.lines.size(); ++index)
      if (const QRectF row = lineRect(box, index); row.intersects(context.visible))
        paintLine(context, card.lines[index], row);
  }
  const double weight = (card.mark == Mark::Picked ? 2.4 : marked ? 1.6 : 1);
  context.box(box, Radius, Qt::NoBrush,
              QPen(colour, weight * std::max(1.0, 0.7 / context.scale),
                   card.mark == Mark::Removed ? Qt::DashLine : Qt::SolidLine));
}

} // namespace cglens::views
