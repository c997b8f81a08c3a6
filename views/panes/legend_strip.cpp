#include "views/panes/legend_strip.h"

#include "views/terms.h"
#include "views/text_size.h"

#include <QHelpEvent>
#include <QTextDocument>
#include <QToolTip>

namespace cglens::views {

QRectF LegendStrip::area() const {
  constexpr double Inset = 12;
  return QRectF(QPointF(), QSizeF(size()) / TextSize::factor()).adjusted(Inset, 3, -Inset, 0);
}

void LegendStrip::setLegend(Legend legend) {
  legend_ = std::move(legend);
  resizeEvent(nullptr);
  update();
}

void LegendStrip::resizeEvent(QResizeEvent *) {
  setFixedHeight(legend_.empty()
                     ? 0
                     : TextSize::scaled(qCeil(area().top() + heightOf(legend_, area().width()))));
}

void LegendStrip::paintEvent(QPaintEvent *) {
  QPainter painter(this);
  painter.fillRect(0, 0, width(), 1, session_.theme().band);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(TextSize::factor(), TextSize::factor());
  paintLegend({painter, session_.theme(), session_.highlight()}, legend_, area());
}

bool LegendStrip::event(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QWidget::event(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const LegendEntry *entry = entryAt(legend_, area().width(),
                                     QPointF(help->pos()) / TextSize::factor() - area().topLeft());
  const QString text = entry != nullptr ? explainTermAt(entry->meaning, 0) : QString();
  QToolTip::showText(help->globalPos(),
                     text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal),
                     this);
  return true;
}

} // namespace cglens::views
