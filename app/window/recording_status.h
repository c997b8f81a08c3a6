// The end of the tool bar, while a recording is under way: how far it is, and a way to cancel it.
#pragma once

#include "app/window/controller.h"
#include "views/panes/pane.h"

#include <QProgressBar>

namespace cglens::app {

class RecordingStatus : public Controller {
public:
  explicit RecordingStatus(const WindowParts &parts);

private:
  void refresh();

  views::PlainLabel *text_;
  QProgressBar *bar_;
  QList<QAction *> pieces_;
};

} // namespace cglens::app
