// What the step did, in a sentence or two.
#pragma once

#include "views/panes/article.h"
#include "views/panes/pane.h"

namespace cglens::views {

class Explanation : public Pane {
  Q_OBJECT

public:
  explicit Explanation(Session &session);

private:
  void refresh();

  Session &session_;
  PlainLabel *place_;
  ArticleView *text_;
};

} // namespace cglens::views
