// The Help menu: the manual, and the palette of all actions.
#pragma once

#include "app/window/controller.h"

namespace cglens::app {

class HelpController : public Controller {
public:
  explicit HelpController(const WindowParts &parts);
};

} // namespace cglens::app
