#include "app/window/actions.h"

#include "app/window/look.h"

#include <QMenuBar>

namespace cglens::app {

Actions::Actions(QMainWindow &window, views::Session &session)
    : window_(window), session_(session) {}

QMenu &Actions::addMenu(const QString &title) { return *window_.menuBar()->addMenu(title); }

QMenu &Actions::menu(const QString &title) const {
  const QList<QAction *> menus = window_.menuBar()->actions();
  return *(*std::ranges::find(menus, title, &QAction::text))->menu();
}

QAction *Actions::add(QMenu *menu, const Command &command) {
  QAction *made = all_.emplaceBack(new QAction(command.text, &window_));
  made->setObjectName(command.text);
  made->setShortcuts(command.keys);
  made->setProperty("iconName", command.icon);
  made->setIconVisibleInMenu(false);
  if (!command.keys.isEmpty())
    made->setToolTip(command.text + " (" + command.keys.front().toString(QKeySequence::NativeText) +
                     ")");
  connect(made, &QAction::triggered, this, [this, run = command.run, needs = command.needs] {
    if (needs == Command::Needs::Step)
      Q_EMIT aboutToUseStep();
    if (run && (needs != Command::Needs::Step || session_.cursor() != nullptr))
      run();
  });
  if (command.needs != Command::Needs::Nothing)
    needTrace_ << made;
  if (menu != nullptr)
    menu->addAction(made);
  return made;
}

QAction *Actions::addPreference(QMenu &menu, const QString &text, const QKeySequence &key,
                                bool views::Preferences::*field) {
  const auto flip = [this, field] {
    views::Preferences preferences = session_.preferences();
    preferences.*field = !(preferences.*field);
    session_.setPreferences(preferences);
  };
  QAction *toggle = add(&menu, {text, {key}, flip, {}, Command::Needs::Trace});
  toggle->setCheckable(true);
  connect(&session_, &views::Session::preferencesChanged, toggle,
          [this, toggle, field] { toggle->setChecked(session_.preferences().*field); });
  return toggle;
}

void Actions::adopt(QMenu &menu, QAction *action, const QList<QKeySequence> &keys) {
  action->setShortcuts(keys);
  menu.addAction(all_.emplaceBack(action));
}

QAction *Actions::find(const QString &text) const {
  const auto found = std::ranges::find(all_, text, &QAction::objectName);
  return found != all_.end() ? *found : nullptr;
}

void Actions::setIcon(QAction &action, const QString &icon) const {
  action.setProperty("iconName", icon);
  action.setIcon(themedIcon(icon, session_.theme()));
}

void Actions::applyTheme() const {
  for (QAction *one : all_)
    if (const QString icon = one->property("iconName").toString(); !icon.isEmpty())
      setIcon(*one, icon);
}

void Actions::setTraceOnShow(bool onShow) const {
  for (QAction *one : needTrace_)
    one->setEnabled(onShow);
}

} // namespace cglens::app
