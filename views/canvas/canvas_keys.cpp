// Working a canvas without a mouse.
#include "views/canvas/canvas.h"

#include <QKeyEvent>

#include <algorithm>

namespace cglens::views {

void Canvas::moveCaret(int by) {
  const std::vector<Thing> things = things_();
  auto from = std::ranges::find(things, caret_);
  if (from == things.end())
    from = std::ranges::find_if(things, [&](const Thing &thing) {
      return highlight_.contains(thing) && picture_->rectOf(thing);
    });
  const std::ptrdiff_t count = std::ssize(things);
  const std::ptrdiff_t start = from != things.end() ? from - things.begin() : by > 0 ? -1 : count;
  // With nothing to go on from, it begins with what can be seen.
  for (const bool anywhere : {from != things.end(), true})
    for (std::ptrdiff_t passed = 1; passed <= count; ++passed) {
      const Thing &thing = things[static_cast<std::size_t>((start + by * passed + count) % count)];
      if (const auto rect = picture_->rectOf(thing);
          rect && (anywhere || rect->intersects(visibleRect()))) {
        caret_ = thing;
        reveal(*rect);
        return viewport()->update();
      }
    }
}

void Canvas::paintCaret(const PaintContext &context) const {
  if (!caret_ || !hasFocus())
    return;
  const QPen pen(theme_->text, 1.6 / scale_, Qt::DotLine);
  if (const QPainterPath curve = picture_->curveOf(*caret_); !curve.isEmpty())
    context.painter.strokePath(
        QPainterPathStroker(QPen(Qt::black, 9)).createStroke(curve).simplified(), pen);
  else if (const auto rect = picture_->rectOf(*caret_))
    context.box(isDocument() ? rect->adjusted(1, 0, -1, 0) & context.visible
                             : rect->adjusted(-3, -3, 3, 3),
                5, Qt::NoBrush, pen);
}

void Canvas::keyPressEvent(QKeyEvent *event) {
  const int key = event->key();
  const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
  const bool paging = key == Qt::Key_PageUp || key == Qt::Key_PageDown;
  if (disowned_)
    return QAbstractScrollArea::keyPressEvent(event);
  if (picture_ && things_ && (key == Qt::Key_Down || key == Qt::Key_Up)) {
    moveCaret(key == Qt::Key_Down ? 1 : -1);
  } else if (picture_ && caret_ && picture_->rectOf(*caret_) &&
             (key == Qt::Key_Return || key == Qt::Key_Enter)) {
    const Thing thing = *caret_; // A listener may replace the picture.
    if (shifted)
      Q_EMIT alsoClicked(thing);
    else if (event->modifiers().testFlag(Qt::AltModifier))
      Q_EMIT doubleClicked(thing);
    else
      Q_EMIT clicked(thing);
  } else if (picture_ && paging) {
    const double share = key == Qt::Key_PageUp ? 0.6 : -0.6;
    panBy(shifted ? QPointF(viewport()->width() * share, 0)
                  : QPointF(0, viewport()->height() * share));
  } else {
    QAbstractScrollArea::keyPressEvent(event);
  }
}

} // namespace cglens::views
