// What the step did, in a sentence or two.
#pragma once

#include "views/debugger.h"
#include "views/panes/article.h"
#include "views/panes/pane.h"

namespace cglens::views {

class Explanation : public Pane {
  Q_OBJECT

public:
  Explanation(Session &session, const Debugger &debugger);

private:
  void refresh();

  Session &session_;
  const Debugger &debugger_;
  PlainLabel *place_;
  ArticleView *text_;
  Worker writer_;
};

} // namespace cglens::views
