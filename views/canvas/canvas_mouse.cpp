// Working a canvas with the mouse.
#include "views/canvas/canvas.h"

#include <QTextDocument>
#include <QToolTip>

namespace cglens::views {

void Canvas::wheelEvent(QWheelEvent *event) {
  constexpr double NotchesPerDoubling = 4;
  if (isDocument() && !event->modifiers().testFlag(Qt::ControlModifier))
    return QAbstractScrollArea::wheelEvent(event);
  zoomAbout(event->position(), std::exp2(event->angleDelta().y() / 120.0 / NotchesPerDoubling));
}

Hit Canvas::hitAt(QPointF position) const {
  if (!picture_ || disowned_)
    return {};
  const QPointF point = origin_ + position / scale_;
  const Hit note = notes_.hitAt(point);
  return note.thing ? note : picture_->hitAt(point, visibleRect());
}

void Canvas::mousePressEvent(QMouseEvent *event) {
  if (event->button() != Qt::RightButton)
    dragged_.reset();
  caret_.reset();
  viewport()->update();
  grip_ = picture_ && !disowned_ && event->button() == Qt::LeftButton
              ? notes_.gripAt(origin_ + event->position() / scale_)
              : std::nullopt;
  if (event->button() != Qt::RightButton)
    pressedAt_ = event->position();
  else if (const auto thing = hitAt(event->position()).thing;
           thing && contextMenuPolicy() == Qt::CustomContextMenu)
    Q_EMIT clicked(thing); // The menu is about what is selected.
}

void Canvas::mouseMoveEvent(QMouseEvent *event) {
  if (!pressedAt_)
    return;
  const QPointF moved = event->position() - *pressedAt_;
  if (!dragging_ && moved.manhattanLength() < QApplication::startDragDistance())
    return;
  if (grip_ && picture_) {
    dragging_ = steered_ = true;
    annotations_[grip_->annotation].offset = grip_->offset + moved / scale_;
    notes_ = {*picture_, annotations_, picture_->bounds()};
    return viewport()->update();
  }
  if (isDocument() && event->buttons().testFlag(Qt::LeftButton)) {
    const QPointF to = origin_ + event->position() / scale_;
    dragged_ = {std::exchange(dragging_, true) && dragged_ ? dragged_->p1()
                                                           : origin_ + *pressedAt_ / scale_,
                to};
    return moveTo(origin_ +
                  QPointF(0, to.y() - std::clamp(to.y(), origin_.y(), visibleRect().bottom())));
  }
  dragging_ = true;
  viewport()->setCursor(Qt::ClosedHandCursor);
  pressedAt_ = event->position();
  panBy(moved);
}

void Canvas::mouseReleaseEvent(QMouseEvent *event) {
  viewport()->unsetCursor();
  const bool pressed = std::exchange(pressedAt_, std::nullopt).has_value();
  if (const auto grip = std::exchange(grip_, std::nullopt); grip && dragging_)
    Q_EMIT noteMoved(Annotation(annotations_[grip->annotation]));
  if (std::exchange(dragging_, false) || !pressed || disowned_ || event->button() != Qt::LeftButton)
    return;
  const Hit hit = hitAt(event->position());
  if (hit.thing && event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier))
    return Q_EMIT alsoClicked(*hit.thing);
  const Thing selected = selection_ && std::holds_alternative<OperandId>(*selection_)
                             ? std::get<OperandId>(*selection_).instruction
                             : selection_.value_or(Thing());
  if (const auto *id = std::get_if<trace::InstructionId>(&selected);
      id != nullptr && hit.thing == selected && !hit.word.text.isEmpty())
    return Q_EMIT wordClicked(*id, hit.word);
  if (hit.thing || !hit.step)
    Q_EMIT clicked(hit.thing);
  if (hit.step)
    Q_EMIT stepClicked(*hit.step);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent *event) {
  if (const auto thing = hitAt(event->position()).thing)
    Q_EMIT doubleClicked(*thing);
}

bool Canvas::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QAbstractScrollArea::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const QString text = hitAt(help->pos()).tooltip;
  QToolTip::showText(help->globalPos(),
                     text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal),
                     this);
  return true;
}

} // namespace cglens::views
