#include "app/window/help/help_controller.h"

#include "app/window/help/action_palette.h"
#include "app/window/help/manual_window.h"

namespace cglens::app {

HelpController::HelpController(const WindowParts &parts) : Controller(parts) {
  QMenu &menu = actions_.addMenu("&Help");
  const auto showManual = [this] {
    auto *manual = window_.findChild<ManualWindow *>();
    if (manual == nullptr)
      manual = new ManualWindow(&window_);
    manual->show();
    manual->activateWindow();
  };
  actions_.add(&menu, {"The manual", {{"F1"}}, showManual, {}, Needs::Nothing})
      ->setShortcutContext(Qt::ApplicationShortcut);
  actions_.add(&menu, {"Find an action…",
                       {{"Ctrl+Shift+P"}},
                       [this] { (new ActionPalette(actions_.all(), &window_))->open(); },
                       {},
                       Needs::Nothing});
}

} // namespace cglens::app
