// The Debug menu: breakpoints, findings, reproducers and a second run.
#pragma once

#include "app/helpers/reproducer.h"
#include "app/window/controller.h"

namespace cglens::app {

class DebugController : public Controller {
public:
  explicit DebugController(const WindowParts &parts);

private:
  void compareWith(const RecordOptions &other);
  void makeReproducer();
  void offerReproducer(const Reproducer &made);

  views::Worker reproducer_;
};

} // namespace cglens::app
