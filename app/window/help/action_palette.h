// Finds any of a window's actions by some words of its name, and shows its key.
#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QTreeWidget>

namespace cglens::app {

/// It deletes itself when it is closed.
class ActionPalette : public QDialog {
  Q_OBJECT

public:
  ActionPalette(QList<QAction *> actions, QWidget *parent);

protected:
  /// Keys that the line has no use for work the list.
  void keyPressEvent(QKeyEvent *event) override;

private:
  void list(const QString &words);

  QList<QAction *> actions_;
  QTreeWidget *list_;
};

} // namespace cglens::app
