// The Step menu: stepping, playing, and the questions that lead to a step.
#pragma once

#include "app/window/controller.h"

#include <QTimer>

namespace cglens::app {

class StepController : public Controller {
public:
  explicit StepController(const WindowParts &parts);

  void stopPlaying() { setPlaying(std::nullopt); }

private:
  void addSteppers(QMenu &menu);
  void addQuestions(QMenu &menu);
  void setPlaying(std::optional<replay::Direction> direction);

  QAction *play_ = nullptr;
  QTimer player_;
  std::optional<replay::Direction> playing_;
};

} // namespace cglens::app
