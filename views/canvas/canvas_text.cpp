// Searching a canvas's text, and choosing rows of it to copy.
#include "views/canvas/canvas.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

void Canvas::findAgain() {
  found_ = picture_ && !sought_.isEmpty() ? picture_->find(sought_) : std::vector<QRectF>();
  current_.reset();
  viewport()->update();
  Q_EMIT seekStatusChanged();
}

void Canvas::seek(const QString &text) {
  sought_ = text;
  findAgain();
  seekAgain(1);
}

void Canvas::seekAgain(int by) {
  if (found_.empty())
    return;
  const auto below = std::ranges::find_if(
      found_, [&](const QRectF &rect) { return rect.top() >= visibleRect().top(); });
  const std::ptrdiff_t next =
      current_ ? static_cast<std::ptrdiff_t>(*current_) + by : below - found_.begin();
  current_ = static_cast<std::size_t>((next + std::ssize(found_)) % std::ssize(found_));
  reveal(found_[*current_]);
  viewport()->update();
  Q_EMIT seekStatusChanged();
}

QString Canvas::seekStatus() const {
  return sought_.isEmpty() ? QString()
         : found_.empty()  ? QString("Not found")
         : current_        ? QString("%1 of %2").arg(*current_ + 1).arg(found_.size())
                           : QString("%1 found").arg(found_.size());
}

QString Canvas::selectedText() const {
  const auto rect =
      dragged_ ? std::optional(QRectF(dragged_->p1(), dragged_->p2()).normalized()) : std::nullopt;
  return picture_ ? picture_->textIn(rect, highlight_) : QString();
}

void Canvas::paintChosenRows(const PaintContext &context) const {
  if (current_)
    context.box(found_[*current_].adjusted(1, 0, -1, 0) & context.visible, 3, Qt::NoBrush,
                QPen(theme_->amber, 1.4));
  if (!dragged_)
    return;
  const QRectF rect = QRectF(dragged_->p1(), dragged_->p2()).normalized();
  QColor wash = theme_->accent;
  wash.setAlphaF(0.2F);
  context.painter.fillRect(
      QRectF(QPointF(context.visible.left(), Sheet::topOfRowAt(rect.top())),
             QPointF(context.visible.right(), Sheet::topOfRowAt(rect.bottom()) + font::LineHeight)),
      wash);
}

} // namespace cglens::views
