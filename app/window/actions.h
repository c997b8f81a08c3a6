// The one list of what can be done in a window. Its menus, keys and tool tips are made from it.
#pragma once

#include "views/session.h"

#include <QMainWindow>

namespace cglens::app {

struct Command {
  enum class Needs : std::uint8_t {
    Nothing,
    Trace, ///< It is greyed out while the start page is on show.
    Step   ///< The same, and it does nothing until a function is open. It stops the playing.
  };

  QString text; ///< Also what it is found by.
  QList<QKeySequence> keys;
  std::function<void()> run;
  QString icon;
  Needs needs = Needs::Step;
};

class Actions : public QObject {
  Q_OBJECT

public:
  Actions(QMainWindow &window, views::Session &session);

  /// Menus stand in the order in which they are added.
  QMenu &addMenu(const QString &title);
  /// One that has been added.
  QMenu &menu(const QString &title) const;
  /// With no menu, it is for a tool bar.
  QAction *add(QMenu *menu, const Command &command);
  /// One that switches a preference, and is ticked by it.
  QAction *addPreference(QMenu &menu, const QString &text, const QKeySequence &key,
                         bool views::Preferences::*field);
  /// One that Qt has made.
  void adopt(QMenu &menu, QAction *action, const QList<QKeySequence> &keys);

  const QList<QAction *> &all() const { return all_; }
  /// Null if there is none.
  QAction *find(const QString &text) const;

  void setIcon(QAction &action, const QString &icon) const;
  void applyTheme() const;
  void setTraceOnShow(bool onShow) const;

Q_SIGNALS:
  void aboutToUseStep();

private:
  QMainWindow &window_;
  views::Session &session_;
  QList<QAction *> all_;
  QList<QAction *> needTrace_;
};

} // namespace cglens::app
