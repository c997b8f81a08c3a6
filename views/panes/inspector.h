// The pane that tells of the selection.
#pragma once

#include "views/panes/pane.h"
#include "views/panes/selection_details.h"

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
  std::shared_ptr<SelectionDetails> details_; ///< Null while nothing is selected.
  Worker writer_;
};

} // namespace cglens::views
