#include "views/lessons/page/hot_spots.h"

#include "engine/trace/stable_sort.h"

#include <QRegularExpression>

namespace cglens::views {

namespace {

struct Sounding {
  QRectF rect;
  QPointF probe;
};

/// A line is too thin to be hit.
QRectF thickened(const QRectF &rect) {
  constexpr double Thinnest = 14;
  const double across = std::max(0.0, Thinnest - rect.width()) / 2;
  return rect.adjusted(-across, 0, across, 0);
}

void addWords(std::vector<Sounding> &all, const Shape &shape) {
  static const QRegularExpression Word(R"([%$@]?\w+(?:[-.]\w+)*)");
  for (const QRegularExpressionMatch &word : Word.globalMatch(shape.text)) {
    const QRectF rect(
        shape.box.left() + font::widthOf(shape.text.left(word.capturedStart()), shape.font),
        shape.box.top(), font::widthOf(word.captured(), shape.font), shape.box.height());
    if (rect.right() <= shape.box.right() + 1) // Or else the text is turned.
      all.push_back({rect, rect.center()});
  }
}

bool isOneThing(const QRectF &box, const Picture &picture, const QRectF &area) {
  const double x = std::min(2.0, box.width() / 2);
  const double y = std::min(2.0, box.height() / 2);
  const QRectF inner = box.adjusted(x, y, -x, -y);
  const std::optional<Thing> thing = picture.hitAt(box.center(), area).thing;
  return thing && picture.hitAt(inner.topLeft(), area).thing == thing &&
         picture.hitAt(inner.bottomRight(), area).thing == thing;
}

} // namespace

std::vector<HotSpot> hotSpotsOf(const Picture &picture, const QRectF &area, const Drawing &drawing,
                                const std::vector<Thing> &things) {
  std::vector<HotSpot> spots;
  std::vector<Sounding> soundings;
  for (const Thing &thing : things)
    if (const QPainterPath curve = picture.curveOf(thing); !curve.isEmpty()) {
      const Hit hit = picture.hitAt(curve.pointAtPercent(0.5), area);
      spots.push_back(
          {.curve = curve, .thing = thing, .tooltip = hit.thing == thing ? hit.tooltip : ""});
    } else if (const QRectF rect = picture.rectOf(thing).value_or(QRectF()) & area;
               !rect.isEmpty()) {
      soundings.push_back({rect, rect.topLeft() + QPointF(std::min(6.0, rect.width() / 2),
                                                          std::min(9.0, rect.height() / 2))});
    }
  for (const Shape &shape : drawing)
    if (!shape.text.isEmpty())
      addWords(soundings, shape);
    else if (picture.isDocument() && shape.box.height() >= font::LineHeight / 3 &&
             isOneThing(shape.box, picture, area))
      soundings.push_back({thickened(shape.box), shape.box.center()});

  stableSort(soundings, std::greater(),
             [](const Sounding &one) { return one.rect.width() * one.rect.height(); });
  for (const auto &[rect, probe] : soundings) {
    const Hit hit = area.contains(probe) ? picture.hitAt(probe, area) : Hit();
    const auto under = std::find_if(spots.rbegin(), spots.rend(), [at = probe](const HotSpot &one) {
      return one.rect.contains(at);
    });
    if ((hit.thing || !hit.tooltip.isEmpty()) &&
        (under == spots.rend() || under->thing != hit.thing || under->tooltip != hit.tooltip))
      spots.push_back({.rect = rect, .thing = hit.thing, .tooltip = hit.tooltip});
  }
  return spots;
}

} // namespace cglens::views
