#include "views/panes/explanation.h"

#include "targets/explain.h"
#include "views/panes/unit_details.h"

namespace cglens::views {

Explanation::Explanation(Session &session)
    : Pane("What happened"), session_(session), place_(new PlainLabel("faint")),
      text_(new ArticleView(session)) {
  bar().addStretch();
  bar().addWidget(place_);
  bar().addSpacing(6);
  body().addWidget(text_);
  text_->setAccessibleName("What happened");
  connect(&session, &Session::moved, this, &Explanation::refresh);
}

void Explanation::refresh() {
  Article article(session_.theme());
  place_->clear();
  if (const replay::Cursor *cursor = session_.cursor()) {
    const analysis::Narration narration = targets::explain(*cursor);
    place_->setText(QString("step %1 of %2").arg(cursor->index()).arg(cursor->timeline().last()));
    article.title(qt(narration.title) + (cursor->step().inferred() ? " · inferred" : ""));
    article.paragraph(qt(narration.summary));
    for (const auto &[name, value] : narration.details)
      article.fact(qt(name), qt(value));
    if (!narration.background.empty())
      article.aside(qt(narration.background));
    if (const auto *pick = cursor->step().as<trace::event::SchedPick>())
      describePick(article, *cursor, *pick);
    if (const std::string_view caveat = analysis::caveat(cursor->step()); !caveat.empty())
      article.warning("Inferred.", qt(caveat));
    if (!cursor->step().pass)
      article.aside("Press → for the next step, or Shift+→ for the next pass.");
    else if (cursor->step().depth == 0)
      article.aside(qt(cursor->pass().title));
    else
      article.aside(qt("Inside " + cursor->pass().spelling()));
  }
  text_->display(article);
}

} // namespace cglens::views
