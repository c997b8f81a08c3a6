// The View menu: the views, their framing, the selection, the panes and the theme.
#pragma once

#include "app/window/controller.h"

namespace cglens::app {

class ViewController : public Controller {
public:
  explicit ViewController(const WindowParts &parts);

private:
  QAction *add(const QString &text, const QList<QKeySequence> &keys,
               const std::function<void()> &run, const QString &icon = {});
  QAction *add(QMenu &menu, const QString &text, const QList<QKeySequence> &keys,
               const std::function<void()> &run, const QString &icon = {});
  void addViews();
  void addFraming(QMenu &panes);
  void addSizes();
  void showFunctionTable();
  void addPreferences();
  void selectByName();
  void showVariableTable();

  QMenu &menu_;
};

} // namespace cglens::app
