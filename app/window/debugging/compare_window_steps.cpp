// Stepping the two sides of a comparison together.
#include "app/window/debugging/compare_window.h"

namespace cglens::app {

using replay::Direction;
using replay::Stride;
using views::qt;
using views::View;

analysis::StepPair CompareWindow::here() const {
  return {sides_[0].session.cursor()->index(), sides_[1].session.cursor()->index()};
}

void CompareWindow::showSteps(analysis::StepPair steps) {
  if (!comparison_)
    return;
  tracer_.cancel();
  if (sides_[0].pane->view() == View::Assembly)
    sides_[0].pane->showView(View::Listing);
  const std::array code{comparison_->codeAt(steps.a, true), comparison_->codeAt(steps.b, false)};
  for (std::size_t index = 0; index < sides_.size(); ++index) {
    views::Session &one = sides_[index].session;
    one.moveTo(index == 0 ? steps.a : steps.b);
    views::Highlight lit;
    for (const analysis::CanonicalCode::Line *line : code[index].linesNotIn(code[1 - index]))
      lit.insert(line->instruction ? views::Thing(line->instruction) : line->block);
    one.point(std::move(lit));
  }
  const auto difference = std::ranges::find(differences_, steps, &analysis::Difference::steps);
  if (difference != differences_.end())
    verdict_->setText(QString("Difference %1 of %2. ")
                          .arg(difference - differences_.begin() + 1)
                          .arg(differences_.size()) +
                      qt(difference->summary));
  else
    verdict_->setText(differences_.empty() ? "The code is the same after every pass."
                      : code[0] == code[1] ? "The code is the same here."
                                           : "The code differs here, in the lines that are lit.");
}

// Within a pass both take a step. The one that reaches its end first waits there for the other.
void CompareWindow::step(Direction direction, Stride stride) {
  if (!comparison_)
    return;
  const std::vector<analysis::StepPair> &passes = comparison_->passes();
  const bool forward = direction == Direction::Forward;
  const analysis::StepPair now = here();
  const auto isIdle = [&](auto pass) {
    return pass != passes.begin() && pass + 1 != passes.end() &&
           (pass[-1].a == pass->a || session(true).cursor()->timeline().isIdle(pass->a)) &&
           (pass[-1].b == pass->b || session(false).cursor()->timeline().isIdle(pass->b));
  };
  auto end = std::ranges::find_if(passes, [&](analysis::StepPair pass) {
    return pass.a >= now.a && pass.b >= now.b && (!forward || pass != now);
  });
  while (forward && end != passes.end() && isIdle(end))
    ++end;
  if (end == passes.end() || end == passes.begin())
    return;
  const analysis::StepPair start = end[-1];
  const auto taken = static_cast<std::ptrdiff_t>(std::max(std::max(now.a, start.a) - start.a,
                                                          std::max(now.b, start.b) - start.b)) +
                     (forward ? 1 : -1);
  if (stride == Stride::Into && taken > 0)
    return showSteps({std::min(start.a + static_cast<std::size_t>(taken), end->a),
                      std::min(start.b + static_cast<std::size_t>(taken), end->b)});
  if (!forward)
    for (--end; isIdle(end);)
      --end;
  showSteps(*end);
}

void CompareWindow::goToDifference(Direction direction) {
  const bool forward = direction == Direction::Forward;
  if (forward && sides_[0].pane->view() == View::Assembly && !differences_.empty())
    return showSteps(differences_.front().steps);
  const auto next =
      forward ? std::ranges::upper_bound(differences_, here(), {}, &analysis::Difference::steps)
              : std::ranges::lower_bound(differences_, here(), {}, &analysis::Difference::steps);
  if (next != (forward ? differences_.end() : differences_.begin()))
    showSteps(next[forward ? 0 : -1].steps);
}

} // namespace cglens::app
