#include "views/panes/inspector.h"

#include <QVBoxLayout>

namespace cglens::views {

Inspector::Inspector(Session &session)
    : Pane("Selection"), session_(session), text_(new ArticleView(session)) {
  body().addWidget(text_);
  text_->setAccessibleName("Selection");
  connect(&session, &Session::functionChanged, this, &Inspector::renew);
  connect(&session, &Session::selectionChanged, this, &Inspector::renew);
  connect(&session, &Session::moved, this, &Inspector::refresh);
  setEmpty(true);
}

void Inspector::renew() {
  const auto &selection = session_.selection();
  details_ = selection ? std::make_shared<SelectionDetails>(*selection) : nullptr;
  setEmpty(!details_);
  refresh();
}

void Inspector::refresh() {
  Article article(session_.theme());
  if (!details_) {
    writer_.cancel();

    return text_->display(article);
  }
  // A worker that is still writing the details must not share it with this thread.
  if (writer_.isBusy())
    details_ = std::make_shared<SelectionDetails>(session_.selection().value_or(Thing()));
  writer_.run(*session_.cursor(),
              [this, article, details = details_,
               highlight = session_.highlight()](const replay::Cursor &own) mutable {
                details->write(article, own, highlight);
                return [this, article] { text_->display(article); };
              });
}

} // namespace cglens::views
