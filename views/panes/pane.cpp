#include "views/panes/pane.h"

#include "views/text_size.h"
#include <QApplication>
#include <QPainter>
#include <QStyle>

namespace cglens::views {

PlainLabel::PlainLabel(const char *role, const QString &text) {
  setTextFormat(Qt::PlainText);
  setText(text);
  setProperty("role", role);
  setMinimumWidth(1);
}

void PlainLabel::paintEvent(QPaintEvent *event) {
  const QRect room = contentsRect();
  if (wordWrap() || text().contains('\n') ||
      fontMetrics().horizontalAdvance(text()) <= room.width())
    return QLabel::paintEvent(event);
  QPainter painter(this);
  style()->drawItemText(&painter, room, static_cast<int>(alignment()), palette(), isEnabled(),
                        fontMetrics().elidedText(text(), Qt::ElideRight, room.width()),
                        foregroundRole());
}

Pane::Pane(const QString &title) : bar_(new QHBoxLayout), body_(new QVBoxLayout(this)) {
  setProperty("role", "pane");
  connect(qApp, &QApplication::focusChanged, this, [this](const QWidget *from, const QWidget *to) {
    if (isAncestorOf(from) != isAncestorOf(to))
      update();
  });
  auto *strip = new QFrame;
  strip->setProperty("role", "bar");
  const auto fitText = [strip] { strip->setFixedHeight(TextSize::scaled(32)); };
  connect(&TextSize::instance(), &TextSize::changed, strip, fitText);
  fitText();
  strip->setLayout(bar_);
  bar_->setContentsMargins(title.isEmpty() ? 4 : 12, 0, 6, 0);
  bar_->setSpacing(4);
  if (!title.isEmpty())
    bar_->addWidget(new PlainLabel("title", title));
  body_->setContentsMargins(1, 1, 1, 4);
  body_->setSpacing(0);
  body_->addWidget(strip);
}

void Pane::setEmpty(bool empty) {
  if (std::exchange(empty_, empty) != empty)
    Q_EMIT emptinessChanged();
}

void Pane::paintEvent(QPaintEvent *event) {
  QFrame::paintEvent(event);
  if (!isAncestorOf(QApplication::focusWidget()))
    return;
  QColor colour = palette().link().color();
  colour.setAlphaF(0.6F);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(colour);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

} // namespace cglens::views
