// The frame that every pane of the window shares: a rounded panel with a bar along its top.
#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>

namespace cglens::views {

/// Shows its text as it is, never as markup, and gives way when there is no room for it.
class PlainLabel : public QLabel {
public:
  explicit PlainLabel(const char *role = "", const QString &text = {});

protected:
  void paintEvent(QPaintEvent *event) override;
};

class Pane : public QFrame {
  Q_OBJECT

public:
  explicit Pane(const QString &title = {});

  /// It has nothing to show, and should take no room.
  bool isEmpty() const { return empty_; }

Q_SIGNALS:
  void emptinessChanged();

protected:
  void setEmpty(bool empty);
  QHBoxLayout &bar() { return *bar_; }
  QVBoxLayout &body() { return *body_; }

  /// Outlines it while it has the keys.
  void paintEvent(QPaintEvent *event) override;

private:
  QHBoxLayout *bar_;
  QVBoxLayout *body_;
  bool empty_ = false;
};

} // namespace cglens::views
