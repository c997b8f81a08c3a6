// The panes of an open trace, and where each sits.
#pragma once

#include "views/panes/debugger_pane.h"
#include "views/panes/scene_pane.h"

namespace cglens::app {

class Workspace : public QWidget {
  Q_OBJECT

public:
  explicit Workspace(views::Session &session);

  views::Debugger &debugger() { return *debugger_; }
  views::DebuggerPane &lists() { return *lists_; }
  views::ScenePane &graphs() { return *graphs_; }
  views::ScenePane &sheets() { return *sheets_; }
  views::ScenePane &paneOf(views::View view) { return graphs_->offers(view) ? *graphs_ : *sheets_; }

private:
  views::Debugger *debugger_;
  views::DebuggerPane *lists_;
  views::ScenePane *graphs_;
  views::ScenePane *sheets_;
};

} // namespace cglens::app
