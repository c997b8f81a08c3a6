#include "views/panes/pane.h"

namespace cglens::views {

PlainLabel::PlainLabel(const char *role, const QString &text) {
  setTextFormat(Qt::PlainText);
  setText(text);
  setProperty("role", role);
  setMinimumWidth(1);
}

Pane::Pane(const QString &title) : bar_(new QHBoxLayout), body_(new QVBoxLayout(this)) {
  setProperty("role", "pane");
  auto *strip = new QFrame;
  strip->setProperty("role", "bar");
  strip->setFixedHeight(34);
  strip->setLayout(bar_);
  bar_->setContentsMargins(title.isEmpty() ? 4 : 12, 0, 6, 0);
  bar_->setSpacing(4);
  if (!title.isEmpty())
    bar_->addWidget(new PlainLabel("title", title));
  body_->setContentsMargins(1, 1, 1, 4);
  body_->setSpacing(0);
  body_->addWidget(strip);
}

} // namespace cglens::views
