// The panes of an open trace, and where each sits.
#pragma once

#include "views/panes/debugger_pane.h"
#include "views/panes/scene_pane.h"

#include <QSplitter>

namespace cglens::app {

class Workspace : public QWidget {
  Q_OBJECT

public:
  explicit Workspace(views::Session &session);

  views::Debugger &debugger() { return *debugger_; }
  views::DebuggerPane &lists() { return *lists_; }
  views::ScenePane &graphs() { return *graphs_; }
  views::ScenePane &sheets() { return *sheets_; }
  /// The one that was last clicked in, or whose view was last asked for.
  views::ScenePane &activePane() { return *active_; }
  void showView(views::View view);
  /// The views that were chosen for one input are not kept for another.
  void turnTo(const QString &input);
  /// Gives the keys to the next pane, or with -1 to the one before.
  void focusNextPane(int by);
  /// The sizes of the panes, in the user's settings.
  void saveLayout() const;
  void resetLayout();
  /// Every pane shows the session's step.
  bool isCurrent() const {
    return graphs_->isCurrent() && sheets_->isCurrent() && !views::Worker::anyIsBusy();
  }
  views::ScenePane &paneOf(views::View view) { return graphs_->offers(view) ? *graphs_ : *sheets_; }

private:
  void shareMiddle(int wanted);

  views::Debugger *debugger_;
  views::DebuggerPane *lists_;
  views::ScenePane *graphs_;
  views::ScenePane *sheets_;
  views::ScenePane *active_ = graphs_;
  QSplitter *middle_ = nullptr;
  bool middleShared_ = false; ///< A person has set its sizes.
  int sheetHeight_ = 0;       ///< The most that the lower view has wanted since it was chosen.
  QString input_;
  QList<views::Pane *> panes_;
};

} // namespace cglens::app
