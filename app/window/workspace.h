// The panes of an open trace, and where each sits.
//
// Two panes of views have most of the room. Beside them is a column that tells of the step and the
// selection. The passes and the lists have a column of their own in a wide window, and share that
// one in a narrow window. A pane that has nothing to show takes no room.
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
  /// The left or upper one.
  views::ScenePane &firstPane() { return *first_; }
  views::ScenePane &secondPane() { return *second_; }
  /// The one that was last used, or whose view was last asked for.
  views::ScenePane &activePane() { return *active_; }
  /// The one that shows the view, or else the one that it would go to.
  views::ScenePane &paneOf(views::View view);
  void showView(views::View view);
  /// The views that were chosen for one input are not kept for another.
  void turnTo(const QString &input);
  /// Gives the keys to the next pane that is on show, or with -1 to the one before.
  void focusNextPane(int by);

  /// Gives all the room to the pane that has the keys, or gives it back.
  void toggleMaximised();
  bool isMaximised() const { return maximised_ != nullptr; }
  /// From side by side to stacked, or back. Until then that depends on the views.
  void turnPanes();
  Qt::Orientation orientation() const { return middle_->orientation(); }
  void resetLayout();

  /// Every pane shows the session's step.
  bool isCurrent() const {
    return first_->isCurrent() && second_->isCurrent() && !views::Worker::anyIsBusy();
  }

protected:
  void resizeEvent(QResizeEvent *event) override;

private:
  void activate(views::ScenePane *pane);
  void showPanes();
  void arrangeColumns();
  void arrangeSide();
  void arrangeMiddle();
  /// As a person last set them in this arrangement, or else as given.
  void restoreSizes(QSplitter &splitter, const QString &arrangement, QList<int> sizes);

  views::Debugger *debugger_;
  views::DebuggerPane *lists_;
  views::ScenePane *first_;
  views::ScenePane *second_;
  views::ScenePane *active_ = first_;
  QList<views::Pane *> panes_;
  views::Pane *maximised_ = nullptr;
  QSplitter *columns_;
  QSplitter *left_;
  QSplitter *middle_;
  QSplitter *side_;
  std::optional<bool> wide_;
  int sheetHeight_ = 0; ///< The most that the lower view has wanted since it was chosen.
  QString input_;
};

} // namespace cglens::app
