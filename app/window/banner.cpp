#include "app/window/banner.h"

#include "views/canvas/theme.h"

#include <QStyle>
#include <QToolButton>

namespace cglens::app {
namespace {

/// A compiler's first errors matter most, and the banner must leave room for the window.
QString firstLines(const QString &text) {
  constexpr qsizetype MostLines = 9;
  constexpr qsizetype MostColumns = 400;
  QStringList lines = text.split('\n');
  if (lines.size() > MostLines)
    lines = lines.mid(0, MostLines - 1) << "…";
  for (QString &line : lines)
    line.truncate(MostColumns);
  return lines.join('\n');
}

} // namespace

Banner::Banner()
    : text_(new views::PlainLabel), details_(new views::PlainLabel), offer_(new QPushButton) {
  text_->setWordWrap(true);
  details_->setStyleSheet("font-size: 12px; font-family: '" + views::font::code().family() +
                          "', monospace");
  auto *words = new QVBoxLayout;
  for (views::PlainLabel *label : {text_, details_}) {
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    words->addWidget(label);
  }
  auto *close = new QToolButton;
  close->setText("✕");
  close->setAccessibleName("Dismiss");
  auto *row = new QHBoxLayout(this);
  row->setContentsMargins(12, 5, 6, 5);
  row->addLayout(words, 1);
  row->addWidget(offer_, 0, Qt::AlignTop);
  row->addWidget(close, 0, Qt::AlignTop);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  connect(close, &QToolButton::clicked, this, &QWidget::hide);
  connect(offer_, &QPushButton::clicked, this, [this] {
    const auto action = action_; // It may make a new offer.
    action();
  });
  connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
  expiry_.setSingleShot(true);
  hide();
}

void Banner::present(const char *role, const QString &text, const QString &details) {
  expiry_.stop();
  setProperty("role", role);
  style()->unpolish(this);
  style()->polish(this);
  text_->setText(firstLines(text));
  details_->setText(firstLines(details));
  details_->setVisible(!details.isEmpty());
  offer_->hide();
  show();
}

void Banner::showNotice(const QString &text) { present("notice", text, {}); }

void Banner::showBriefly(const QString &text) {
  showNotice(text);
  expiry_.start(std::chrono::seconds(4));
}

// Hiding the button between two reports would lose a click that has begun on it.
void Banner::showProgress(const QString &text, std::function<void()> cancel) {
  if (offer_->isVisible() && offer_->text() == "Cancel")
    text_->setText(text);
  else
    showNotice(text);
  offer("Cancel", std::move(cancel));
}

void Banner::showError(const QString &text, const QString &details) {
  present("error", text, details);
}

void Banner::offer(const QString &label, std::function<void()> action) {
  action_ = std::move(action);
  offer_->setText(label);
  offer_->show();
}

QString Banner::text() const {
  return isHidden() ? QString() : (text_->text() + "\n" + details_->text()).trimmed();
}

} // namespace cglens::app
