#include "views/step_search.h"

#include "targets/explain.h"
#include "views/thing.h"

#include <QDeadlineTimer>

namespace cglens::views {

StepSearch::StepSearch() { connect(&timer_, &QTimer::timeout, this, &StepSearch::advance); }

void StepSearch::start(const std::shared_ptr<const replay::Timeline> &timeline,
                       const QString &text) {
  cursor_ = std::make_unique<replay::Cursor>(timeline);
  next_ = 0;
  text_ = text;
  timer_.start();
}

QString StepSearch::passage() const {
  const auto holds = [&](std::string_view passage) {
    return qt(passage).contains(text_, Qt::CaseInsensitive);
  };
  const analysis::Narration told = targets::explain(*cursor_);
  if (holds(told.summary) || holds(told.title) || qt(cursor_->step().kind()) == text_)
    return qt(told.summary);
  for (const auto &[name, value] : told.details)
    if (holds(value))
      return qt(name) + ": " + qt(value);
  if (const auto &code = cursor_->step().code)
    for (const trace::Instruction &version : code->instructions)
      if (const std::string text = cursor_->names().text(version); holds(text))
        return qt(text);
  return {};
}

void StepSearch::advance() {
  for (const QDeadlineTimer slice(10); !slice.hasExpired() && timer_.isActive(); ++next_) {
    if (next_ == cursor_->timeline().size()) {
      timer_.stop();
      Q_EMIT finished();
    } else if (!cursor_->timeline().isIdle(next_)) {
      cursor_->moveTo(next_);
      if (const QString text = passage(); !text.isEmpty())
        Q_EMIT found(next_, text);
    }
  }
}

} // namespace cglens::views
