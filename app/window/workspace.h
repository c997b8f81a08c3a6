// The panes of an open trace, and where each sits.
#pragma once

#include "views/panes/scene_pane.h"

namespace cglens::app {

class Workspace : public QWidget {
  Q_OBJECT

public:
  explicit Workspace(views::Session &session);

  views::ScenePane &graphs() { return *graphs_; }
  views::ScenePane &sheets() { return *sheets_; }
  views::ScenePane &paneOf(views::View view) { return graphs_->offers(view) ? *graphs_ : *sheets_; }

private:
  views::ScenePane *graphs_;
  views::ScenePane *sheets_;
};

} // namespace cglens::app
