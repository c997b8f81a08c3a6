// A message across the top of the window, with at most one thing to do about it.
#pragma once

#include "views/panes/pane.h"

#include <QPushButton>
#include <QTimer>

namespace cglens::app {

class Banner : public QFrame {
  Q_OBJECT

public:
  Banner();

  void showNotice(const QString &text);
  void showBriefly(const QString &text);
  /// Of long work, with a button that cancels it.
  void showProgress(const QString &text, std::function<void()> cancel);
  /// `details` are set in the font of code, as a compiler's carets need.
  void showError(const QString &text, const QString &details = {});
  void offer(const QString &label, std::function<void()> action);
  /// All that it says; empty while it is hidden.
  QString text() const;

private:
  void present(const char *role, const QString &text, const QString &details);

  views::PlainLabel *text_;
  views::PlainLabel *details_;
  QPushButton *offer_;
  QTimer expiry_;
  std::function<void()> action_;
};

} // namespace cglens::app
