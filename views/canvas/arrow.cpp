#include "views/canvas/arrow.h"

namespace cglens::views {

namespace {

struct Port {
  QPointF point;
  QPointF outwards;
};

/// Off the middle of the top and bottom, where a graph's own edges meet a box.
std::vector<Port> portsOf(const QRectF &rect, bool inDocument) {
  constexpr double Clear = 4;
  const double y = std::min(rect.center().y(), rect.top() + 14);
  const double x = rect.left() + 0.78 * rect.width();
  std::vector<Port> ports{{{rect.right() + Clear, y}, {1, 0}},
                          {{x, rect.bottom() + Clear}, {0, 1}},
                          {{x, rect.top() - Clear}, {0, -1}}};
  if (!inDocument || rect.left() > 0) // A document has no left margin.
    ports.push_back({{rect.left() - Clear, y}, {-1, 0}});
  return ports;
}

/// Its length, and far more for each part that lies on something. It stops counting at `best`.
double priceOf(const QPainterPath &path, const Picture &picture, double best) {
  constexpr double Crossing = 40;
  constexpr double Shortest = 24; // A shorter arrow is all head.
  const double length = path.length();
  const int samples = std::clamp(static_cast<int>(length / 2.5), 8, 400);
  double price = length < Shortest ? Crossing * Shortest : length;
  for (int sample = 0; sample <= samples && price < best; ++sample)
    if (picture.covers(
            {path.pointAtPercent(static_cast<double>(sample) / samples) - QPointF(1.5, 1.5),
             QSizeF(3, 3)}))
      price += Crossing * length / samples;
  return price;
}

} // namespace

QPainterPath arrowBetween(const QRectF &from, const QRectF &to, const Picture &picture) {
  std::multimap<double, QPainterPath> byLength;
  for (const Port &start : portsOf(picture.inkIn(from), picture.isDocument()))
    for (const Port &end : portsOf(picture.inkIn(to), picture.isDocument())) {
      const double least = std::clamp(QLineF(start.point, end.point).length() / 3, 14.0, 44.0);
      // Two ports on the same side go round from one line, however unlike their boxes are.
      const double lead = start.outwards == end.outwards
                              ? QPointF::dotProduct(end.point - start.point, start.outwards)
                              : 0;
      for (const double bow : {least, 2 * least, 4 * least, 8 * least, 16 * least}) {
        QPainterPath path(start.point);
        const double reach = start.outwards == end.outwards ? bow + 16 : bow;
        path.cubicTo(start.point + start.outwards * (reach + std::max(0.0, lead)),
                     end.point + end.outwards * (reach + std::max(0.0, -lead)), end.point);
        byLength.emplace(path.length(), path);
      }
    }
  QPainterPath best;
  double lowest = std::numeric_limits<double>::infinity();
  for (const auto &[length, path] : byLength)
    if (const double price = priceOf(path, picture, lowest); price < lowest) {
      lowest = price;
      best = path;
    }
  return best;
}

void paintArrow(const PaintContext &context, const QPainterPath &arrow) {
  const QPen pen(context.theme.pink, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
  context.painter.strokePath(arrow, pen);
  // An open head, which no edge of a graph has.
  const QPointF tip = arrow.currentPosition();
  const double back =
      QLineF(tip, arrow.pointAtPercent(arrow.percentAtLength(std::max(0.0, arrow.length() - 11))))
          .angle();
  QPainterPath head(tip + QLineF::fromPolar(12, back - 30).p2());
  head.lineTo(tip);
  head.lineTo(tip + QLineF::fromPolar(12, back + 30).p2());
  context.painter.strokePath(head, pen);
}

} // namespace cglens::views
