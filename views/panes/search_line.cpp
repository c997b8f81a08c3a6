#include "views/panes/search_line.h"

#include <QKeyEvent>

namespace cglens::views {

SearchLine::SearchLine(Canvas &canvas) : canvas_(canvas) {
  setObjectName("search line");
  setProperty("role", "slim");
  setMaximumWidth(190);
  setFilterHint(nullptr);
  connect(this, &QLineEdit::textChanged, this, [this](const QString &text) {
    if (filters_)
      Q_EMIT filterChanged();
    else
      canvas_.seek(text);
  });
}

void SearchLine::setFilterHint(const char *hint) {
  clear();
  filters_ = hint != nullptr;
  setPlaceholderText(filters_ ? hint : "Find");
  setAccessibleName(placeholderText());
  setVisible(filters_);
}

void SearchLine::begin() {
  show();
  setFocus();
  selectAll();
  Q_EMIT begun();
}

void SearchLine::end() {
  if (filters_)
    return;
  clear();
  hide();
}

void SearchLine::keyPressEvent(QKeyEvent *event) {
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
    QLineEdit::keyPressEvent(event);
  else if (filters_)
    canvas_.setFocus();
  else
    canvas_.seekAgain(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
}

} // namespace cglens::views
