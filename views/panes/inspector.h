// The pane that tells of the selection.
#pragma once

#include "views/panes/dossier.h"
#include "views/panes/pane.h"

namespace cglens::views {

class Inspector : public Pane {
  Q_OBJECT

public:
  explicit Inspector(Session &session);

private:
  void renew();
  void refresh();

  Session &session_;
  ArticleView *text_;
  std::shared_ptr<Dossier> dossier_; ///< Null while nothing is selected.
  Worker writer_;
};

} // namespace cglens::views
