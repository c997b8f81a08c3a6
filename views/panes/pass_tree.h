// The passes, each opening into its steps. Choosing a row goes to its step.
#pragma once

#include "views/panes/pane.h"
#include "views/panes/pass_model.h"
#include "views/session.h"

#include <QTreeView>

namespace cglens::views {

class PassTree : public Pane {
  Q_OBJECT

public:
  explicit PassTree(Session &session);

private:
  void showStep();

  Session &session_;
  PassModel model_;
  QTreeView *tree_;
  int shownHeight_ = 0;                 ///< When it changes, the current row is kept in sight.
  QList<QPersistentModelIndex> opened_; ///< By stepping, which also closes them again.
  bool following_ = false;
};

} // namespace cglens::views
