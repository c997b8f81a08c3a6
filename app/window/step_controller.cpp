#include "app/window/step_controller.h"

namespace cglens::app {

using replay::Direction;
using replay::Stride;

StepController::StepController(const WindowParts &parts) : Controller(parts) {
  QMenu &menu = actions_.addMenu("&Step");
  addSteppers(menu);
  menu.addSeparator();
  addQuestions(menu);
  actions_.addPreference(menu, "Skip idle passes", {"I"}, &views::Preferences::skipIdle);

  connect(&actions_, &Actions::aboutToUseStep, this, &StepController::stopPlaying);
  player_.setInterval(650);
  connect(&player_, &QTimer::timeout, this, [this] {
    if (!workspace_.firstPane().isCurrent())
      return; // Each step is seen before the next.
    if (!playing_ || !session_.step(*playing_, Stride::Into))
      stopPlaying();
  });
}

void StepController::addSteppers(QMenu &menu) {
  const auto stepper = [&](const QString &text, const QList<QKeySequence> &keys,
                           const QString &icon, Direction direction, Stride stride) {
    return actions_.add(
        &menu, {text, keys, [this, direction, stride] { session_.step(direction, stride); }, icon});
  };
  const auto jumper = [&](const QString &text, const QKeySequence &key, const QString &icon,
                          replay::StepIndex to) {
    return actions_.add(&menu, {text, {key}, [this, to] { session_.goTo(to); }, icon});
  };
  const auto player = [&](const QString &text, const QKeySequence &key, const QString &icon,
                          Direction direction) {
    const auto toggle = [this, direction] {
      setPlaying(playing_ ? std::nullopt : std::optional(direction));
    };
    return actions_.add(&menu, {text, {key}, toggle, icon, Needs::Trace});
  };
  tools_.addSeparator();
  tools_.addActions(
      {jumper("First step", {"Home"}, "-end", 0),
       stepper("Step out backwards", {{"Ctrl+Left"}}, "-out", Direction::Backward, Stride::Out),
       stepper("Step over backwards", {{"Shift+Left"}}, "-over", Direction::Backward, Stride::Over),
       stepper("Step backwards", {{"Left"}}, "-step", Direction::Backward, Stride::Into),
       play_ = player("Play or pause", {"Space"}, "play", Direction::Forward),
       stepper("Step", {{"Right"}, {"F11"}}, "step", Direction::Forward, Stride::Into),
       stepper("Step over", {{"Shift+Right"}, {"F10"}}, "over", Direction::Forward, Stride::Over),
       stepper("Step out", {{"Ctrl+Right"}, {"Shift+F11"}}, "out", Direction::Forward, Stride::Out),
       jumper("Last step", {"End"}, "end", SIZE_MAX)});
  player("Play backwards", {"Shift+Space"}, {}, Direction::Backward);
}

void StepController::addQuestions(QMenu &menu) {
  const auto add = [&](const QString &text, const QKeySequence &key,
                       const std::function<void()> &run) {
    actions_.add(&menu, {text, {key}, run, {}, Needs::Trace});
  };
  add("Why is the selected instruction or node here?", {"Y"}, [this] { session_.whyHere(); });
  add("Where was the selected variable lost?", {"L"}, [this] {
    session_.whereLost([this] {
      banner_.showBriefly(session_.selected<trace::VariableId>()
                              ? "No pass lost this variable."
                              : "Select a variable first, in the Variables view.");
    });
  });
  add("Select the next instruction", {"]"},
      [this] { session_.selectNeighbour(Direction::Forward); });
  add("Select the previous instruction", {"["},
      [this] { session_.selectNeighbour(Direction::Backward); });
}

void StepController::setPlaying(std::optional<Direction> direction) {
  if (std::exchange(playing_, direction) == direction)
    return;
  actions_.setIcon(*play_, direction ? "pause" : "play");
  if (!direction)
    return player_.stop();
  session_.step(*direction, Stride::Into);
  player_.start();
}

} // namespace cglens::app
