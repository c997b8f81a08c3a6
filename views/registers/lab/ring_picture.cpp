#include "views/registers/lab/ring_picture.h"

#include "views/canvas/marks.h"

#include <numbers>

namespace cglens::views {

namespace {

constexpr double DiscRadius = 20;
constexpr double LabelWidth = 46;
constexpr double StackWidth = 54;
constexpr double StackPitch = 21;

void writeAbout(const PaintContext &context, QPointF centre, const QString &text, const QFont &face,
                const QColor &colour) {
  context.text(centre + QPointF(-font::widthOf(text, face) / 2, 4), text, face, colour);
}

} // namespace

RingPicture::RingPicture(std::vector<Disc> discs, std::vector<Chord> chords,
                         std::optional<QStringList> stack)
    : discs_(std::move(discs)), chords_(std::move(chords)), stack_(std::move(stack)),
      radius_(std::max(125.0, static_cast<double>(discs_.size()) * 8.6)) {
  const QPointF corner(radius_ + DiscRadius + LabelWidth + 10, radius_ + DiscRadius + 44);
  bounds_ = QRectF(-corner, corner).adjusted(0, 0, stack_ ? StackWidth + 8 : 0, 0);
}

QPointF RingPicture::directionOf(std::size_t disc) const {
  const double angle =
      2 * std::numbers::pi * static_cast<double>(disc) / static_cast<double>(discs_.size());
  return {std::sin(angle), -std::cos(angle)};
}

QRectF RingPicture::boxOf(std::size_t disc) const {
  return {directionOf(disc) * radius_ - QPointF(DiscRadius, DiscRadius),
          QSizeF(2 * DiscRadius, 2 * DiscRadius)};
}

// It runs between the inner sides of its discs, and so passes within those between them.
void RingPicture::paintChord(const PaintContext &context, const Chord &chord) const {
  const Theme &theme = context.theme;
  const Disc &one = discs_[chord.one];
  const Disc &other = discs_[chord.other];
  const auto isOut = [](const Disc &disc) {
    return disc.state == Disc::State::Stacked || disc.state == Disc::State::Spilled;
  };
  const bool lit = context.isHighlighted(one.thing) || context.isHighlighted(other.thing);
  const bool out = (isOut(one) && !context.isHighlighted(one.thing)) ||
                   (isOut(other) && !context.isHighlighted(other.thing));
  const QLineF line(directionOf(chord.one) * (radius_ - DiscRadius),
                    directionOf(chord.other) * (radius_ - DiscRadius));
  context.shows(chord.clashes ? LinkStyle::Glue
                : out         ? LinkStyle::FaintInterference
                              : LinkStyle::Interference);
  context.painter.setPen(chord.clashes ? QPen(theme.red, 3.4)
                         : out         ? penOf(LinkStyle::FaintInterference, theme)
                         : lit ? QPen(theme.accent, 1.7)
                               : QPen(theme.tint(theme.dim, discs_.size() > 16 ? 0.4F : 0.7F), 1));
  context.painter.drawLine(line);
  if (!chord.clashes)
    return;
  context.box({line.center() - QPointF(9, 9), QSizeF(18, 18)}, 9, theme.red);
  writeAbout(context, line.center(), "×", font::boldCode(), theme.surface);
}

void RingPicture::paintDisc(const PaintContext &context, std::size_t index) const {
  using State = Disc::State;
  const Theme &theme = context.theme;
  const Disc &disc = discs_[index];
  const QRectF box = boxOf(index);
  const QColor colour = disc.state == State::Coloured  ? theme.ofRegister(disc.hue)
                        : disc.state == State::Spilled ? theme.amber
                        : disc.state == State::Stacked ? theme.border
                                                       : theme.dim;
  if (context.isHighlighted(disc.thing))
    context.box(box.adjusted(-5, -5, 5, 5), DiscRadius + 5, theme.tint(theme.accent, 0.3F),
                QPen(theme.accent, 1.4));
  context.box(box, DiscRadius,
              disc.state == State::Coloured  ? theme.tint(colour, 0.38F)
              : disc.state == State::Stacked ? theme.canvas
                                             : theme.surface,
              QPen(colour, disc.state == State::Open ? 1.3 : 2,
                   disc.state == State::Spilled ? Qt::DashLine : Qt::SolidLine));
  writeAbout(context, box.center(), disc.label, font::boldLabel(),
             disc.state == State::Stacked ? theme.dim : theme.text);

  const QPointF outwards = directionOf(index);
  const QString name =
      QFontMetricsF(font::label()).elidedText(disc.name, Qt::ElideRight, LabelWidth);
  const double width =
      std::max(font::widthOf(name, font::label()), font::widthOf(disc.home, font::boldLabel()));
  const double gap = name.isEmpty() || disc.home.isEmpty() ? 0 : 6.5;
  const QPointF centre =
      box.center() + outwards * (DiscRadius + 8) +
      QPointF(std::clamp(2 * outwards.x(), -1.0, 1.0) * width / 2, outwards.y() * (5 + gap));
  writeAbout(context, centre - QPointF(0, gap), name, font::label(), theme.violet);
  writeAbout(context, centre + QPointF(0, gap), disc.home, font::boldLabel(), colour);
}

void RingPicture::paintStack(const PaintContext &context, const QStringList &stack) const {
  const Theme &theme = context.theme;
  const auto room = static_cast<qsizetype>((bounds_.height() - 50) / StackPitch);
  QStringList shown = stack.last(std::min(stack.size(), room));
  if (shown.size() < stack.size())
    shown.front() = QString("+%1").arg(stack.size() - shown.size() + 1);
  QRectF cell(bounds_.right() - StackWidth - 8, bounds_.bottom() - 30, StackWidth, StackPitch - 3);
  writeAbout(context, cell.center(), "Stack", font::boldLabel(), theme.dim);
  for (const QString &label : shown) {
    cell.translate(0, -StackPitch);
    context.box(cell, 4, theme.band, QPen(theme.border));
    writeAbout(context, cell.center(), label, font::label(), theme.text);
  }
}

void RingPicture::paint(const PaintContext &context) const {
  const auto layerOf = [&](const Chord &chord) {
    return chord.clashes ? 2
                         : static_cast<int>(context.isHighlighted(discs_[chord.one].thing) ||
                                            context.isHighlighted(discs_[chord.other].thing));
  };
  for (const int layer : {0, 1, 2})
    for (const Chord &chord : chords_)
      if (layerOf(chord) == layer)
        paintChord(context, chord);
  for (std::size_t index = 0; index < discs_.size(); ++index)
    paintDisc(context, index);
  if (stack_)
    paintStack(context, *stack_);
}

Hit RingPicture::hitAt(QPointF point, const QRectF &) const {
  for (std::size_t index = 0; index < discs_.size(); ++index)
    if (QLineF(point, boxOf(index).center()).length() <= DiscRadius + 4)
      return {discs_[index].thing, discs_[index].tooltip};
  return {};
}

std::optional<QRectF> RingPicture::rectOf(const Thing &thing) const {
  const auto disc = std::ranges::find(discs_, thing, &Disc::thing);
  return disc != discs_.end()
             ? std::optional(boxOf(static_cast<std::size_t>(disc - discs_.begin())))
             : std::nullopt;
}

} // namespace cglens::views
